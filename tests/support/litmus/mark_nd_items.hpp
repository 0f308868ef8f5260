// A kernel over an ND-range whose work-items each add one to an element of their own.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

template <int N>
struct mark_nd_items {
  void operator()(sycl::nd_item<N> item) const { ++out[item.get_global_linear_id()]; }

  int* out;
};

}  // namespace litmus
