#include "capabilities.hpp"

#include <string>

#include "settings.hpp"

namespace layer {
namespace {

using handle_types = std::vector<cl_external_memory_handle_type_khr>;

constexpr cl_name_version added_extensions[] = {
    {CL_MAKE_VERSION(1, 0, 1), "cl_khr_external_memory"},
    {CL_MAKE_VERSION(1, 0, 0), "cl_khr_external_memory_opaque_fd"}};

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
  cl_uint count = 0;
  const cl_int code = driver->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  if (code == CL_DEVICE_NOT_FOUND) return {};
  check(code);
  std::vector<cl_device_id> devices(count);
  check(driver->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr));
  return devices;
}

bool every_device_can_import(cl_platform_id platform) {
  const std::vector<cl_device_id> devices = devices_of(platform);
  for (cl_device_id device : devices) {
    if (!can_import(device)) return false;
  }
  return !devices.empty();
}

// extmem.query.device-types
handle_types importable_types() { return {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR}; }

// extmem.query.linear-subset: every payload is taken to be linear.
handle_types linear_types() { return importable_types(); }

// extmem.query.platform-types: only what all the devices have in common.
handle_types common_types(cl_platform_id platform) {
  return every_device_can_import(platform) ? importable_types() : handle_types{};
}

void send_extended(const reply& to, const std::vector<char>& driver_names) {
  std::string names = driver_names.data();
  for (const cl_name_version& extension : added_extensions) {
    if (!names.empty()) names += ' ';
    names += extension.name;
  }
  to.send(names.c_str(), names.size() + 1);
}

void send_extended(const reply& to, std::vector<cl_name_version> extensions) {
  for (const cl_name_version& extension : added_extensions) extensions.push_back(extension);
  to.send(extensions);
}

}  // namespace

bool can_import(cl_device_id device) {
  const auto query = driver->clGetDeviceInfo;
  if (auto parent = info<cl_device_id>(query, device, CL_DEVICE_PARENT_DEVICE)) {
    return can_import(parent);
  }
  const auto siblings = devices_of(info<cl_platform_id>(query, device, CL_DEVICE_PLATFORM));
  for (size_t index = 0; index < siblings.size(); ++index) {
    if (siblings[index] == device && is_left_incapable(index)) return false;
  }
  // Hand-offs are native kernels.
  return info<cl_bitfield>(query, device, CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL;
}

bool any_device_can_import(cl_platform_id platform) {
  for (cl_device_id device : devices_of(platform)) {
    if (can_import(device)) return true;
  }
  return false;
}

cl_int get_platform_info(cl_platform_id platform, cl_platform_info name, size_t capacity,
                         void* value, size_t* size) {
  return error_code_of([&] {
    const auto query = driver->clGetPlatformInfo;
    const reply to{capacity, value, size};
    if (name == CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR &&
        any_device_can_import(platform)) {
      to.send(common_types(platform));
    } else if (name == CL_PLATFORM_EXTENSIONS && every_device_can_import(platform)) {
      send_extended(to, info_list<char>(query, platform, name));
    } else if (name == CL_PLATFORM_EXTENSIONS_WITH_VERSION && every_device_can_import(platform)) {
      send_extended(to, info_list<cl_name_version>(query, platform, name));
    } else {
      check(query(platform, name, capacity, value, size));
    }
  });
}

cl_int get_device_info(cl_device_id device, cl_device_info name, size_t capacity, void* value,
                       size_t* size) {
  return error_code_of([&] {
    const auto query = driver->clGetDeviceInfo;
    const reply to{capacity, value, size};
    if (name == CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR && can_import(device)) {
      to.send(importable_types());
    } else if (name == CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR &&
               can_import(device)) {
      to.send(linear_types());
    } else if (name == CL_DEVICE_EXTENSIONS && can_import(device)) {
      send_extended(to, info_list<char>(query, device, name));
    } else if (name == CL_DEVICE_EXTENSIONS_WITH_VERSION && can_import(device)) {
      send_extended(to, info_list<cl_name_version>(query, device, name));
    } else {
      check(query(device, name, capacity, value, size));
    }
  });
}

}  // namespace layer
