// The plain twin of blocked.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace litmus {

[[noreturn]] inline void blocked(const std::string& why) {
  std::fputs(why.c_str(), stderr), std::_Exit(77);
}

}  // namespace litmus
