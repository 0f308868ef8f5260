// Host tasks that write or read a whole buffer. Only cases that need host tasks include this.
#pragma once

#include <cstddef>
#include <litmus/contents.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

template <class T, int N, class Allocator>
void fill_by_host_task(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer, int value) {
  const sycl::accessor out{buffer, cgh, sycl::write_only_host_task};
  cgh.host_task([=] {
    for (std::size_t n = 0; n < out.size(); ++n) out[nth_index(out.get_range(), n)] = value;
  });
}

template <class Source, class Destination>
void copy_by_host_task(sycl::handler& cgh, Source& source, Destination& destination) {
  const sycl::accessor in{source, cgh, sycl::read_only_host_task};
  const sycl::accessor out{destination, cgh, sycl::write_only_host_task};
  cgh.host_task([=] {
    for (std::size_t n = 0; n < in.size(); ++n) {
      const auto i = nth_index(in.get_range(), n);
      out[i] = in[i];
    }
  });
}

}  // namespace litmus
