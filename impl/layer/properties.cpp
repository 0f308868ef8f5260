#include "properties.hpp"

namespace layer {

bool asks_for_import(const cl_mem_properties* properties) {
  for (const cl_mem_properties* next = properties; next && *next != 0; next += 2) {
    if (*next == CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR) return true;
    if (*next == CL_MEM_DEVICE_HANDLE_LIST_KHR) return true;
  }
  return false;
}

import_request parse_properties(const cl_mem_properties* properties) {
  import_request request;
  const cl_mem_properties* next = properties;
  while (const cl_mem_properties name = *next++) {
    if (name == CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR) {
      request.handles.push_back(*next++);
    } else if (name == CL_MEM_DEVICE_HANDLE_LIST_KHR) {
      ++request.device_lists;
      while (const cl_mem_properties device = *next++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the interface passes handles as integers.
        request.listed_devices.push_back(reinterpret_cast<cl_device_id>(device));
      }
    } else {
      request.for_driver.push_back(name);
      request.for_driver.push_back(*next++);
    }
  }
  request.for_driver.push_back(0);
  request.verbatim.assign(properties, next);
  return request;
}

}  // namespace layer
