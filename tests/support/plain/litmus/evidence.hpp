// The plain twin of evidence.
#pragma once

#include <string>

namespace litmus {

struct evidence {
  bool holds;
  std::string expected, observed;
  operator bool() const { return holds; }
};

}  // namespace litmus
