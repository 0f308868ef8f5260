// The plain twin of second_device.
#pragma once

#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::device second_device() {
  for (auto each : sycl::platform{}.get_devices())
    if (each != sycl::device{}) return each;
  unsupported("there is no second device");
}

}  // namespace litmus
