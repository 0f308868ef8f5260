// The plain twin of earlier_revision.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace litmus {

inline void earlier_revision(int, const char* answer) { std::puts(answer), std::exit(0); }

}  // namespace litmus
