// Another device of the same platform.
#pragma once

#include <litmus/device.hpp>
#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::device second_device() {
  for (const sycl::device& other : device().get_platform().get_devices()) {
    if (other != device()) return other;
  }
  unsupported("the platform has no second device");
}

}  // namespace litmus
