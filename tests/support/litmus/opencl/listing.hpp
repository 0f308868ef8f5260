// The property that lists devices; nothing for no devices.
#pragma once

#include <litmus/opencl.hpp>
#include <vector>

namespace litmus::opencl {

inline std::vector<cl_mem_properties> listing(const std::vector<cl_device_id>& devices) {
  if (devices.empty()) return {};
  std::vector<cl_mem_properties> list{CL_MEM_DEVICE_HANDLE_LIST_KHR};
  for (cl_device_id device : devices) list.push_back(reinterpret_cast<cl_mem_properties>(device));
  list.push_back(CL_MEM_DEVICE_HANDLE_LIST_END_KHR);
  return list;
}

}  // namespace litmus::opencl
