// A device of the platform that cannot import descriptors.
#pragma once

#include <litmus/opencl/devices_of.hpp>
#include <litmus/opencl/imports_descriptors.hpp>
#include <litmus/opencl/platform.hpp>

namespace litmus::opencl {

inline cl_device_id incapable_device() {
  for (cl_device_id device : devices_of(platform())) {
    if (!imports_descriptors(device)) return device;
  }
  unsupported("every device of the platform imports descriptors");
}

}  // namespace litmus::opencl
