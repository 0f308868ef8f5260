// Whether a device has an extension.
#pragma once

#include <litmus/opencl/info_text.hpp>

namespace litmus::opencl {

inline bool has_extension(cl_device_id device, const std::string& extension) {
  const std::string names = " " + info_text(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS) + " ";
  return names.find(" " + extension + " ") != std::string::npos;
}

}  // namespace litmus::opencl
