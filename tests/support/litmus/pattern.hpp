// Bytes whose period divides no page, so that a shifted or repeated copy shows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <vector>

namespace litmus {

inline std::vector<unsigned char> pattern(std::size_t size, int seed) {
  constexpr std::size_t period = 251;
  std::vector<unsigned char> bytes(size);
  for (std::size_t n = 0; n < std::min(size, period); ++n) bytes[n] = 1 + (seed + n) % period;
  for (std::size_t done = period; done < size; done *= 2) {
    std::memcpy(&bytes[done], bytes.data(), std::min(done, size - done));
  }
  return bytes;
}

}  // namespace litmus
