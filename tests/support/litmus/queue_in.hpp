// A queue of a given context, for allocating. It does not last, so submit nothing to it.
#pragma once

#include <litmus/device.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue queue_in(const sycl::context& context, const sycl::device& target = device()) {
  return sycl::queue{context, target};
}

}  // namespace litmus
