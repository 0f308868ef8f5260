// The plain twin of report.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace litmus {

inline void report(const std::string& kind, const std::string& text) {
  std::fputs((kind + ": " + text + "\n").c_str(), stderr);
  if (kind == "error" || kind == "blocked") std::_Exit(kind == "error" ? 1 : 77);
}

}  // namespace litmus
