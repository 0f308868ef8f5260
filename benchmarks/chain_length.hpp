#pragma once

// How many dependent commands are submitted before one wait.
inline constexpr int chain_length = 1000;
