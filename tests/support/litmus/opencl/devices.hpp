// Choosing the device under test, and finding others to go with it.
#pragma once

#include <cstring>
#include <litmus/opencl/api.hpp>
#include <litmus/opencl/external_memory.hpp>

namespace litmus::opencl {

using device_list = std::vector<cl_device_id>;

inline device_list devices_of(cl_platform_id platform) {
  cl_uint count = 0;
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  device_list devices(count);
  if (count != 0) clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr);
  return devices;
}

inline device_list all_devices() {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
  std::vector<cl_platform_id> platforms(count);
  if (count != 0) clGetPlatformIDs(count, platforms.data(), nullptr);
  device_list devices;
  for (cl_platform_id platform : platforms) {
    for (cl_device_id device : devices_of(platform)) devices.push_back(device);
  }
  return devices;
}

inline cl_platform_id platform_of(cl_device_id device) {
  return query_value<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
}

inline std::string name_of(cl_device_id device) {
  return query_text(clGetDeviceInfo, device, CL_DEVICE_NAME);
}

inline bool has_extension(cl_device_id device, const std::string& extension) {
  const std::string names = " " + query_text(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS) + " ";
  return names.find(" " + extension + " ") != std::string::npos;
}

// Zero without the extension.
inline cl_version external_memory_version(cl_device_id device) {
  const auto extensions =
      query_list<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS_WITH_VERSION);
  for (const cl_name_version& extension : extensions.values) {
    if (std::string{extension.name} == "cl_khr_external_memory") return extension.version;
  }
  return 0;
}

inline query_result<cl_uint> importable_types(cl_device_id device) {
  return query_list<cl_uint>(clGetDeviceInfo, device,
                             CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR);
}

inline query_result<cl_uint> linear_image_types(cl_device_id device) {
  return query_list<cl_uint>(
      clGetDeviceInfo, device,
      CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR);
}

// Where the query is broken the extensions decide, so that the other rules are still tested.
inline bool imports_descriptors(cl_device_id device) {
  const auto types = importable_types(device);
  if (types.code == CL_SUCCESS && !types.values.empty()) {
    return contains(types.values, CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR);
  }
  return types.code != CL_SUCCESS && has_extension(device, "cl_khr_external_memory_opaque_fd");
}

// SYCL_LITMUS_DEVICE holds a kind of device or a part of a name.
inline bool is_selected(cl_device_id device) {
  const std::string wanted = litmus::environment("SYCL_LITMUS_DEVICE");
  const auto type = query_value<cl_device_type>(clGetDeviceInfo, device, CL_DEVICE_TYPE);
  if (strcasecmp(wanted.c_str(), "cpu") == 0) return type & CL_DEVICE_TYPE_CPU;
  if (strcasecmp(wanted.c_str(), "gpu") == 0) return type & CL_DEVICE_TYPE_GPU;
  if (strcasecmp(wanted.c_str(), "accelerator") == 0) return type & CL_DEVICE_TYPE_ACCELERATOR;
  return strcasestr(name_of(device).c_str(), wanted.c_str()) != nullptr;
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
    const std::string wanted = litmus::environment("SYCL_LITMUS_DEVICE");
    litmus::unsupported(all_devices().empty() ? "there is no OpenCL driver with a device"
                                              : "no OpenCL device matches '" + wanted + "'");
  }
  return best;
}

inline cl_device_id device_with_extension() {
  cl_device_id device = selected_device();
  if (!has_extension(device, "cl_khr_external_memory")) {
    litmus::unsupported("the OpenCL device lacks cl_khr_external_memory");
  }
  return device;
}

inline cl_device_id first_device() {
  cl_device_id device = device_with_extension();
  if (!imports_descriptors(device)) {
    litmus::unsupported("the OpenCL device does not import opaque file descriptors");
  }
  return device;
}

// All zero without cl_khr_device_uuid.
inline device_uuid uuid_of(cl_device_id device) {
  return query_value<device_uuid>(clGetDeviceInfo, device, CL_DEVICE_UUID_KHR);
}

// The devices of the platform, apart from the first, for which `suits` is true.
template <typename Predicate>
device_list other_devices(Predicate suits) {
  cl_device_id first = first_device();
  device_list others;
  for (cl_device_id device : devices_of(platform_of(first))) {
    if (device != first && suits(device)) others.push_back(device);
  }
  return others;
}

// The first device and, if there is one, a second that can import the same memory. What Vulkan
// exports is good only on the physical device that made it.
inline device_list sharing_devices() {
  cl_device_id first = first_device();
  const device_list peers = other_devices([&](cl_device_id device) {
    return imports_descriptors(device) && (exports_memfd() || uuid_of(device) == uuid_of(first));
  });
  return peers.empty() ? device_list{first} : device_list{first, peers.front()};
}

inline cl_device_id second_device() {
  const device_list devices = sharing_devices();
  if (devices.size() < 2) litmus::unsupported("no second device can import the same memory");
  return devices[1];
}

// A device to be refused, so it need not reach the memory. One that imports descriptors is
// preferred: then only the reason under test can refuse it.
inline cl_device_id another_device() {
  device_list others = other_devices(imports_descriptors);
  if (others.empty()) others = other_devices([](cl_device_id) { return true; });
  if (others.empty()) litmus::unsupported("the platform has no second device");
  return others.front();
}

inline cl_device_id incapable_device() {
  const device_list others =
      other_devices([](cl_device_id device) { return !imports_descriptors(device); });
  if (others.empty()) litmus::unsupported("every device of the platform imports descriptors");
  return others.front();
}

}  // namespace litmus::opencl
