// The devices of all platforms.
#pragma once

#include <litmus/opencl/devices_of.hpp>

namespace litmus::opencl {

inline std::vector<cl_device_id> all_devices() {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
  std::vector<cl_platform_id> platforms(count);
  if (count != 0) clGetPlatformIDs(count, platforms.data(), nullptr);
  std::vector<cl_device_id> devices;
  for (cl_platform_id platform : platforms) {
    for (cl_device_id device : devices_of(platform)) devices.push_back(device);
  }
  return devices;
}

}  // namespace litmus::opencl
