// The plain twin of queue_on_second_device.
#pragma once

#include <litmus/second_device.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue queue_on_second_device() { return *new sycl::queue{second_device()}; }

}  // namespace litmus
