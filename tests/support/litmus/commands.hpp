// Kernels and memory operations that write or read a whole buffer. Cases share these kernels
// because each new one is costly to compile.
#pragma once

#include <cstddef>
#include <mutex>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

template <class T, int N>
void launch_fill(sycl::handler& cgh, sycl::accessor<T, N, sycl::access_mode::write> out, T value) {
  cgh.parallel_for(out.get_range(), [=](sycl::id<N> i) { out[i] = value; });
}

template <class T, int N, class Allocator>
void fill_by_kernel(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer, int value) {
  launch_fill<T, N>(cgh, {buffer, cgh}, static_cast<T>(value));
}

template <class T, int N, class Allocator>
void fill_by_handler(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer, int value) {
  cgh.fill(sycl::accessor{buffer, cgh, sycl::write_only}, static_cast<T>(value));
}

// Outlives every command, without relying on the implementation to keep it.
template <class T>
const T* lasting_array(std::size_t size, T value) {
  static std::mutex mutex;
  static auto* const arrays = new std::vector<std::vector<T>>;
  const std::lock_guard<std::mutex> lock{mutex};
  return arrays->emplace_back(size, value).data();
}

template <class T, int N, class Allocator>
void fill_by_copy(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer, int value) {
  const T* source = lasting_array(buffer.size(), static_cast<T>(value));
  cgh.copy(source, sycl::accessor{buffer, cgh, sycl::write_only});
}

template <class In, class Out, int N>
void launch_copy(sycl::handler& cgh, sycl::range<N> range, In in, Out out) {
  cgh.parallel_for(range, [=](sycl::id<N> i) { out[i] = in[i]; });
}

template <class Source, class Destination>
void copy_by_kernel(sycl::handler& cgh, Source& source, Destination& destination) {
  launch_copy(cgh, source.get_range(), sycl::accessor{source, cgh, sycl::read_only},
              sycl::accessor{destination, cgh, sycl::write_only});
}

template <class Source, class Destination>
void copy_by_handler(sycl::handler& cgh, Source& source, Destination& destination) {
  cgh.copy(sycl::accessor{source, cgh, sycl::read_only},
           sycl::accessor{destination, cgh, sycl::write_only});
}

}  // namespace litmus
