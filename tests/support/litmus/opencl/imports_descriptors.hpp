// Whether a device imports opaque file descriptors.
#pragma once

#include <algorithm>
#include <litmus/opencl/has_extension.hpp>

namespace litmus::opencl {

// Where the query is broken the extensions decide, so that the other rules are still tested.
inline bool imports_descriptors(cl_device_id device) {
  const cl_device_info name = CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR;
  size_t size = 0;
  if (clGetDeviceInfo(device, name, 0, nullptr, &size) != CL_SUCCESS) {
    return has_extension(device, "cl_khr_external_memory_opaque_fd");
  }
  const auto types = info_list<cl_uint>(clGetDeviceInfo, device, name);
  return std::count(types.begin(), types.end(), CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR) != 0;
}

}  // namespace litmus::opencl
