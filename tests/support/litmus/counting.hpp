// Consecutive numbers, as a model of what a buffer holds.
#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace litmus {

inline std::vector<int> counting(std::size_t size, int first) {
  std::vector<int> values(size);
  std::iota(values.begin(), values.end(), first);
  return values;
}

}  // namespace litmus
