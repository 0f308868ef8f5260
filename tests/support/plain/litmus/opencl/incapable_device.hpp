// A device of the platform that cannot import descriptors.
#pragma once

#include <litmus/opencl/has_extension.hpp>
#include <litmus/opencl/platform.hpp>

namespace litmus::opencl {

inline cl_device_id incapable_device() {
  cl_device_id all[16] = {}, *each = all;
  clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 15, all, nullptr);
  while (*each && has_extension(*each, "cl_khr_external_memory_opaque_fd")) ++each;
  return *each;
}

}  // namespace litmus::opencl
