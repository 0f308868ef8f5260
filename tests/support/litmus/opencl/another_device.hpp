// A device to be refused, so it need not reach the memory.
#pragma once

#include <litmus/opencl/platform.hpp>

namespace litmus::opencl {

// One that imports descriptors is preferred: then only the reason under test can refuse it.
inline cl_device_id another_device() {
  cl_device_id found = nullptr;
  for (cl_device_id other : devices_of(platform())) {
    if (other == selected_device()) continue;
    if (imports_descriptors(other)) return other;
    if (!found) found = other;
  }
  if (!found) unsupported("the platform has no second device");
  return found;
}

}  // namespace litmus::opencl
