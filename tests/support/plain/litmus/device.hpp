// The plain twin of device.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::device device() { return sycl::device{}; }

}  // namespace litmus
