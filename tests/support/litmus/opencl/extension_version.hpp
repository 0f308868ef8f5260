// The device's version of cl_khr_external_memory; zero without it.
#pragma once

#include <litmus/opencl/info_list.hpp>
#include <string>

namespace litmus::opencl {

inline cl_version extension_version(cl_device_id device) {
  for (const cl_name_version& each :
       info_list<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS_WITH_VERSION)) {
    if (std::string{each.name} == "cl_khr_external_memory") return each.version;
  }
  return 0;
}

}  // namespace litmus::opencl
