// Looking at what memory holds.
#pragma once

#include <cstddef>
#include <litmus/verdict.hpp>
#include <string>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <vector>

namespace litmus {

// The index of the n-th element of `range`.
template <int N>
sycl::id<N> nth_index(const sycl::range<N>& range, std::size_t n) {
  sycl::id<N> index;
  for (int d = N - 1; d >= 0; --d) {
    index[d] = n % range[d];
    n /= range[d];
  }
  return index;
}

// Waits for the buffer's writers, as any host accessor does.
template <class T, int N, class Allocator>
std::vector<std::remove_const_t<T>> contents(sycl::buffer<T, N, Allocator>& buffer) {
  const sycl::host_accessor in{buffer, sycl::read_only};
  std::vector<std::remove_const_t<T>> values(buffer.size());
  for (std::size_t n = 0; n < values.size(); ++n) values[n] = in[nth_index(buffer.get_range(), n)];
  return values;
}

template <class T, int N, class Allocator>
void fill_on_host(sycl::buffer<T, N, Allocator>& buffer, int value) {
  const sycl::host_accessor out{buffer, sycl::write_only};
  for (std::size_t n = 0; n < buffer.size(); ++n) out[nth_index(buffer.get_range(), n)] = value;
}

template <class Iterator>
evidence all_equal(Iterator first, Iterator last, int value) {
  const std::string expected = "every element is " + std::to_string(value);
  if (first == last) return {false, expected, "there are no elements"};
  for (std::size_t n = 0; first != last; ++first, ++n) {
    if (*first == value) continue;
    return {false, expected, "element " + std::to_string(n) + " is " + std::to_string(*first)};
  }
  return {true, expected, ""};
}

template <class Container>
evidence all_equal(const Container& values, int value) {
  return all_equal(std::begin(values), std::end(values), value);
}

}  // namespace litmus
