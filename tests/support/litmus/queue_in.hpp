// A queue of a given context. It is in order, since those can be destroyed safely.
#pragma once

#include <litmus/device.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue queue_in(const sycl::context& context, const sycl::device& target = device()) {
  return sycl::queue{context, target, {sycl::property::queue::in_order{}}};
}

}  // namespace litmus
