// Whether a device imports opaque file descriptors.
#pragma once

#include <litmus/opencl/has_extension.hpp>

namespace litmus::opencl {

inline bool imports_descriptors(cl_device_id device) {
  return has_extension(device, "cl_khr_external_memory_opaque_fd");
}

}  // namespace litmus::opencl
