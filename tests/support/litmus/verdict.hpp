// What a case can tell the harness besides its checks.
#pragma once

#include <cstdlib>
#include <litmus/report.hpp>
#include <ostream>
#include <string>

namespace litmus {

// Ends a case that has reported why it cannot go on.
struct stop {};

// Something that the case needs, other than its subject, is missing or broken.
[[noreturn]] inline void blocked(const std::string& cause) {
  report("blocked", cause);
  throw stop{};
}

// An optional feature is absent.
[[noreturn]] inline void unsupported(const std::string& feature) {
  report("unsupported", feature);
  throw stop{};
}

// The choice that the implementation made under a "may" rule.
inline void observe(const std::string& choice) { report("observed", choice); }

// What a probe found out.
inline void fact(const std::string& name, const std::string& value) {
  report("fact", name + "=" + value);
}

// A result for CHECK that explains itself in words.
struct evidence {
  bool holds;
  std::string expected;
  std::string observed;

  explicit operator bool() const { return holds; }
  friend std::ostream& operator<<(std::ostream& out, const evidence& e) {
    return out << e.expected << " -- but " << e.observed;
  }
};

inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace litmus
