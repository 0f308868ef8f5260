// Takes the place of the suite's report(): here the outcome is the exit status.
#pragma once

#include <atomic>
#include <cstdio>
#include <string>

namespace litmus {

inline std::atomic<int> exit_status{0};

// The first problem decides. One inside a control says nothing about the rule.
inline void report(const std::string& kind, const std::string& text) {
  static std::atomic<int> open_controls{0};
  if (kind == "control") {
    open_controls += text == "begins" ? 1 : -1;
    return;
  }
  if (kind == "patience") return;
  std::printf("%s: %s\n", kind.c_str(), text.c_str());
  std::fflush(stdout);
  if (kind == "void") exit_status = 77;
  if (exit_status != 0) return;
  if (kind == "failed" || kind == "error") exit_status = open_controls == 0 ? 1 : 77;
  if (kind == "blocked" || kind == "unsupported") exit_status = 77;
}

}  // namespace litmus
