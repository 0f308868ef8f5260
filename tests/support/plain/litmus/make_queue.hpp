// The plain twin of make_queue.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue make_queue() { return *new sycl::queue; }  // No queue is destroyed.

}  // namespace litmus
