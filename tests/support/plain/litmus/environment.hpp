// The plain twin of environment.
#pragma once

#include <cstdlib>
#include <string>

namespace litmus {

inline std::string environment(const char* name) { return getenv(name) ? getenv(name) : ""; }

}  // namespace litmus
