// A kernel or host task that writes some elements through a pointer, in ascending order.
#pragma once

#include <cstddef>

namespace litmus {

struct set_cells {
  void operator()() const {
    for (std::size_t n = 0; n < count; ++n) out[n] = value;
  }

  int* out;
  std::size_t count;
  int value;
};

}  // namespace litmus
