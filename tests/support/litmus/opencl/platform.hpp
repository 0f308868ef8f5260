// The platform of the device under test, which has cl_khr_external_memory.
#pragma once

#include <litmus/opencl/selected_device.hpp>

namespace litmus::opencl {

inline cl_platform_id platform() {
  cl_device_id device = selected_device();
  if (!has_extension(device, "cl_khr_external_memory")) {
    unsupported("the OpenCL device lacks cl_khr_external_memory");
  }
  return info<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
}

}  // namespace litmus::opencl
