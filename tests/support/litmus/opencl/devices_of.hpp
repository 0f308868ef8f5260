// The devices of a platform.
#pragma once

#include <litmus/opencl.hpp>
#include <vector>

namespace litmus::opencl {

inline std::vector<cl_device_id> devices_of(cl_platform_id platform) {
  cl_uint count = 0;
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  std::vector<cl_device_id> devices(count);
  if (count != 0) clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
  return devices;
}

}  // namespace litmus::opencl
