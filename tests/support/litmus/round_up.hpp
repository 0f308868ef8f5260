// The least multiple of `step` that is no less than `size`.
#pragma once

#include <cstddef>

namespace litmus {

inline std::size_t round_up(std::size_t size, std::size_t step) {
  return (size + step - 1) / step * step;
}

}  // namespace litmus
