// The index of the n-th element of a range.
#pragma once

#include <cstddef>
#include <sycl/sycl.hpp>

namespace litmus {

template <int N>
sycl::id<N> nth_index(const sycl::range<N>& range, std::size_t n) {
  sycl::id<N> index;
  for (int d = N - 1; d >= 0; --d) {
    index[d] = n % range[d];
    n /= range[d];
  }
  return index;
}

}  // namespace litmus
