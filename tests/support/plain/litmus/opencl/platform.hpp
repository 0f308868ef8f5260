// The first platform with cl_khr_external_memory.
#pragma once

#include <litmus/opencl.hpp>

namespace litmus::opencl {

inline cl_platform_id platform(const char* with = "clEnqueueAcquireExternalMemObjectsKHR") {
  cl_platform_id all[16] = {}, *each = all;
  clGetPlatformIDs(15, all, nullptr);
  while (each[1] && !clGetExtensionFunctionAddressForPlatform(*each, with)) ++each;
  return *each;
}

}  // namespace litmus::opencl
