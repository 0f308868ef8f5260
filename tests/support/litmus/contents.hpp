// What a buffer holds. It waits for the writers, as any host accessor does.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <vector>

namespace litmus {

template <class T, int N, class Allocator>
std::vector<std::remove_const_t<T>> contents(sycl::buffer<T, N, Allocator>& buffer) {
  const sycl::host_accessor in{buffer, sycl::read_only};
  const sycl::range<N> range = buffer.get_range();
  std::vector<std::remove_const_t<T>> values(range.size());
  for (std::size_t n = 0; n < values.size(); ++n) values[n] = in[nth_index(range, n)];
  return values;
}

}  // namespace litmus
