// Where each element of a window lies in its array. Both are in linear order.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

template <int N>
std::vector<std::size_t> places(sycl::range<N> whole, sycl::range<N> part, sycl::id<N> offset) {
  std::vector<std::size_t> at(part.size());
  for (std::size_t n = 0; n < at.size(); ++n) {
    for (int d = 0; d < N; ++d) at[n] = at[n] * whole[d] + offset[d] + nth_index(part, n)[d];
  }
  return at;
}

}  // namespace litmus
