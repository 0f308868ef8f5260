// Gets memory from the exporter that the profile names.
#pragma once

#include <litmus/opencl/exporter/memfd_memory.hpp>
#include <litmus/opencl/exporter/vulkan_memory.hpp>
#include <memory>

namespace litmus::opencl {

inline std::unique_ptr<external_memory> export_memory([[maybe_unused]] const device_uuid& uuid,
                                                      size_t size) {
  if (exports_memfd()) return std::make_unique<memfd_memory>(size);
#if __has_include(<vulkan/vulkan_core.h>)
  return std::make_unique<vulkan_memory>(uuid, size);
#else
  litmus::unsupported("the cases were built without the Vulkan headers, so nothing can export");
#endif
}

}  // namespace litmus::opencl
