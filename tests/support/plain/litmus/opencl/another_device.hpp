// A device other than the first.
#pragma once

#include <litmus/opencl/sharing_devices.hpp>

namespace litmus::opencl {

inline cl_device_id another_device() {
  cl_device_id two[2] = {};
  clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 2, two, nullptr);
  return two[two[0] == sharing_devices()[0]];
}

}  // namespace litmus::opencl
