// Writes a window of a model, as a command does that of its buffer.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

template <class T, int N>
void paint(std::vector<T>& model, sycl::range<N> whole, sycl::range<N> part, sycl::id<N> offset,
           int value) {
  for (std::size_t n = 0, count = part.size(); n < count; ++n) {
    const sycl::id<N> index = nth_index(part, n);
    std::size_t at = 0;
    for (int d = 0; d < N; ++d) at = at * whole[d] + offset[d] + index[d];
    model[at] = value;
  }
}

}  // namespace litmus
