// A device of another platform than that of the device under test.
#pragma once

#include <litmus/device.hpp>
#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::device device_elsewhere() {
  for (const sycl::device& other : sycl::device::get_devices()) {
    if (other.get_platform() != device().get_platform()) return other;
  }
  unsupported("no other platform has a device");
}

}  // namespace litmus
