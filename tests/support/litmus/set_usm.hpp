// A kernel over a range that writes one element through a pointer.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

struct set_usm {
  void operator()(sycl::item<1> item) const { out[item[0]] = value; }

  int* out;
  int value;
};

}  // namespace litmus
