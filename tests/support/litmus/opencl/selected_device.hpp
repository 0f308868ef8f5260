// The device under test.
#pragma once

#include <cstring>
#include <litmus/opencl/all_devices.hpp>
#include <litmus/opencl/imports_descriptors.hpp>
#include <litmus/opencl/info.hpp>

namespace litmus::opencl {

// SYCL_LITMUS_DEVICE holds a kind of device or a part of a name.
inline bool is_selected(cl_device_id device) {
  const std::string wanted = environment("SYCL_LITMUS_DEVICE");
  const auto type = info<cl_device_type>(clGetDeviceInfo, device, CL_DEVICE_TYPE);
  if (strcasecmp(wanted.c_str(), "cpu") == 0) return type & CL_DEVICE_TYPE_CPU;
  if (strcasecmp(wanted.c_str(), "gpu") == 0) return type & CL_DEVICE_TYPE_GPU;
  if (strcasecmp(wanted.c_str(), "accelerator") == 0) return type & CL_DEVICE_TYPE_ACCELERATOR;
  const std::string name = info_text(clGetDeviceInfo, device, CL_DEVICE_NAME);
  return strcasestr(name.c_str(), wanted.c_str()) != nullptr;
}

// Of the selected devices, the first that can be tested furthest.
inline cl_device_id selected_device() {
  cl_device_id best = nullptr;
  int best_rank = -1;
  for (cl_device_id device : all_devices()) {
    const int rank = has_extension(device, "cl_khr_external_memory") + imports_descriptors(device);
    if (!is_selected(device) || rank <= best_rank) continue;
    best = device;
    best_rank = rank;
  }
  if (!best) {
    const std::string wanted = environment("SYCL_LITMUS_DEVICE");
    unsupported(all_devices().empty() ? "there is no OpenCL driver with a device"
                                      : "no OpenCL device matches '" + wanted + "'");
  }
  return best;
}

}  // namespace litmus::opencl
