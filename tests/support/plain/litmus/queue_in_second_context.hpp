// The plain twin of queue_in_second_context.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue queue_in_second_context() {
  static auto& context = *new sycl::context{sycl::device{}};
  return *new sycl::queue{context, sycl::device{}};
}

}  // namespace litmus
