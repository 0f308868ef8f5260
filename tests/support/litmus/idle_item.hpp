// A kernel over a range that does nothing.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

struct idle_item {
  void operator()(sycl::item<1>) const {}
};

}  // namespace litmus
