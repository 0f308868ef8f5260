// A kernel whose work-items each add one to an element of their own.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

template <int N>
struct mark_items {
  void operator()(sycl::item<N> item) const { ++out[item.get_linear_id()]; }

  int* out;
};

}  // namespace litmus
