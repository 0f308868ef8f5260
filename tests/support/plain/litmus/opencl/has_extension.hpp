// Whether a device has an extension.
#pragma once

#include <cstring>
#include <litmus/opencl.hpp>

namespace litmus::opencl {

inline bool has_extension(cl_device_id device, const char* extension) {
  char names[16384] = {};
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof names, names, nullptr);
  return std::strstr(names, extension);
}

}  // namespace litmus::opencl
