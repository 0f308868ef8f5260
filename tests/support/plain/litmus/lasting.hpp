// The plain twin of lasting.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue lasting(sycl::queue queue) { return *new sycl::queue{queue}; }

}  // namespace litmus
