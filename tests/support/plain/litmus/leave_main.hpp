// The plain twin of leave_main.
#pragma once

#include <cstdlib>

namespace litmus {

inline void leave_main() { std::exit(0); }

}  // namespace litmus
