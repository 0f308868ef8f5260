// The plain twin of tick.
#pragma once

#include <thread>

namespace litmus {

inline void tick() { std::this_thread::sleep_for(std::chrono::milliseconds{1}); }

}  // namespace litmus
