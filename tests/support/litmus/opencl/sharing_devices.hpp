// The device under test, then up to two others that can import the same memory.
#pragma once

#include <litmus/opencl/outside.hpp>
#include <litmus/opencl/platform.hpp>

namespace litmus::opencl {

inline std::vector<cl_device_id> sharing_devices() {
  const std::vector<cl_device_id> all = devices_of(platform());
  cl_device_id first = selected_device();
  if (!imports_descriptors(first)) {
    unsupported("the OpenCL device does not import opaque file descriptors");
  }
  std::vector<cl_device_id> devices{first};
  for (cl_device_id other : all) {
    const bool shares = imports_descriptors(other) && outside::is_shared_by(first, other);
    if (other != first && shares && devices.size() < 3) devices.push_back(other);
  }
  return devices;
}

}  // namespace litmus::opencl
