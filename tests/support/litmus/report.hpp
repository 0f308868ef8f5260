// Tells the harness of an event.
#pragma once

#include <cstdio>
#include <string>

namespace litmus {

// The harness gives each process its own, so that no other output passes for an event.
inline const char* event_token = "";

// One whole line, so any thread may call it and a crash cannot lose it.
inline void report(const char* kind, const std::string& text) {
  std::string line = text.substr(0, 3000);
  for (char& c : line) c = c == '\n' ? '\v' : c;
  std::printf("\n[litmus%s] %s: %s\n", event_token, kind, line.c_str());
  std::fflush(stdout);
}

}  // namespace litmus
