// The plain twin of make_in_order_queue.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue make_in_order_queue() { return sycl::queue{sycl::property::queue::in_order{}}; }

}  // namespace litmus
