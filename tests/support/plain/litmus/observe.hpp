// The plain twin of observe.
#pragma once

#include <cstdio>
#include <string>

namespace litmus {

inline void observe(const std::string& choice) { std::printf("observed: %s\n", choice.c_str()); }

}  // namespace litmus
