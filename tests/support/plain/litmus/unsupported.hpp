// The plain twin of unsupported.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace litmus {

[[noreturn]] inline void unsupported(const std::string& what) {
  std::fputs(what.c_str(), stderr), std::_Exit(77);
}

}  // namespace litmus
