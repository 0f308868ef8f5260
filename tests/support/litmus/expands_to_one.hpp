// Checks that #if would see a macro as 1, which it does not where the macro names a constant.
#pragma once

#include <cstdlib>
#include <cstring>

#define LITMUS_QUOTE(text) #text
#define LITMUS_SPELLING(macro) LITMUS_QUOTE(macro)

namespace litmus {

inline bool expands_to_one(const char* spelling) {
  return std::strtol(spelling + std::strspn(spelling, "( "), nullptr, 0) == 1;
}

}  // namespace litmus
