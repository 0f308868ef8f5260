// The devices that can import the same memory.
#pragma once

#include <litmus/opencl/outside.hpp>
#include <litmus/opencl/platform.hpp>
#include <vector>

namespace litmus::opencl {

inline std::vector<cl_device_id> sharing_devices(std::vector<cl_device_id> found = {}) {
  cl_device_id all[16] = {};
  clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 16, all, nullptr);
  const cl_device_info types = CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR;
  for (cl_device_id each : all) {
    if (!each || clGetDeviceInfo(each, types, 0, nullptr, nullptr) != CL_SUCCESS) continue;
    if (found.empty() || outside::is_shared_by(found[0], each)) found.push_back(each);
  }
  return found;
}

}  // namespace litmus::opencl
