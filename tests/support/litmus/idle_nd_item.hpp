// A kernel over an ND-range that does nothing.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

struct idle_nd_item {
  void operator()(sycl::nd_item<1>) const {}
};

}  // namespace litmus
