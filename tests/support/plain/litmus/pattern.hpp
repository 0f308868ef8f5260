// The plain twin of pattern.
#pragma once

#include <vector>

namespace litmus {

inline std::vector<unsigned char> pattern(size_t size, int seed) {
  std::vector<unsigned char> bytes;
  while (bytes.size() < size) bytes.push_back(1 + seed++ % 251);
  return bytes;
}

}  // namespace litmus
