// The device under test, then up to two others that can import the same memory.
#pragma once

#include <litmus/opencl/outside.hpp>
#include <litmus/opencl/platform.hpp>

namespace litmus::opencl {

inline std::vector<cl_device_id> sharing_devices() {
  cl_platform_id home = platform();
  cl_device_id first = selected_device();
  if (!imports_descriptors(first)) {
    unsupported("the OpenCL device does not import opaque file descriptors");
  }
  std::vector<cl_device_id> devices{first};
  for (cl_device_id other : outside::importers(home, first)) {
    if (other != first && imports_descriptors(other) && devices.size() < 3)
      devices.push_back(other);
  }
  return devices;
}

}  // namespace litmus::opencl
