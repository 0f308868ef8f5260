// Property lists for imports, right and wrong.
#pragma once

#include <litmus/opencl/outside.hpp>

namespace litmus::opencl {

using properties = std::vector<cl_mem_properties>;

inline properties handle_property(cl_mem_properties descriptor) {
  return {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, descriptor};
}

// Nothing for no devices.
inline properties list_property(const device_list& devices) {
  if (devices.empty()) return {};
  properties list{CL_MEM_DEVICE_HANDLE_LIST_KHR};
  for (cl_device_id device : devices) list.push_back(reinterpret_cast<cl_mem_properties>(device));
  list.push_back(CL_MEM_DEVICE_HANDLE_LIST_END_KHR);
  return list;
}

// Joins properties and terminates them.
inline properties property_list(const std::vector<properties>& parts) {
  properties all;
  for (const properties& part : parts) all.insert(all.end(), part.begin(), part.end());
  all.push_back(0);
  return all;
}

inline properties import_properties(outside& source, const device_list& listed = {}) {
  return property_list({handle_property(source.descriptor()), list_property(listed)});
}

}  // namespace litmus::opencl
