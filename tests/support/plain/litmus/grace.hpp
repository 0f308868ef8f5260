// The plain twin of grace.
#pragma once

namespace litmus {

inline int grace() { return 200; }  // Milliseconds.

}  // namespace litmus
