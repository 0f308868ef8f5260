// The plain twin of contents.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

template <class Buffer> auto contents(Buffer& buffer) {
  sycl::host_accessor in{buffer, sycl::read_only};
  return std::vector<std::decay_t<decltype(*in.begin())>>(in.begin(), in.end());
}

}  // namespace litmus
