// The Vulkan device that corresponds to an OpenCL device. The loader is opened at run time.
#pragma once

#include <dlfcn.h>

#include <cstring>
#include <litmus/opencl/exporter/external_memory.hpp>
#include <string>

#if __has_include(<vulkan/vulkan_core.h>)
#include <vulkan/vulkan_core.h>

namespace litmus::opencl {

inline void vulkan_step(VkResult result, const char* step) {
  if (result == VK_SUCCESS) return;
  litmus::blocked(std::string{"Vulkan failed to "} + step + ": error " + std::to_string(result));
}

// Every member but the first is zero.
template <typename Struct>
Struct vulkan_struct(VkStructureType type) {
  Struct value{};  // NOLINT(bugprone-invalid-enum-default-initialization): the caller sets those.
  value.sType = type;
  return value;
}

#define LITMUS_VK(device, name) reinterpret_cast<PFN_##name>((device).function(#name))

class vulkan_device {
 public:
  // One for the process, never destroyed: starting a driver is slow.
  static vulkan_device& matching(const device_uuid& uuid) {
    static auto* const only = new vulkan_device{uuid};
    return *only;
  }

  PFN_vkVoidFunction function(const char* name) const { return lookup_(instance_, name); }

  VkPhysicalDevice physical = nullptr;
  VkDevice handle = nullptr;
  uint32_t family = 0;
  VkQueue queue = nullptr;
  VkCommandPool pool = nullptr;

 private:
  explicit vulkan_device(const device_uuid& uuid) {
    start_instance();
    find_physical_device(uuid);
    find_queue_family();
    start_device();
  }

  void start_instance() {
    void* loader = dlopen("libvulkan.so.1", RTLD_NOW);
    if (!loader) litmus::unsupported("there is no Vulkan loader to export memory with");
    lookup_ = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));
    auto application = vulkan_struct<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.apiVersion = VK_API_VERSION_1_1;
    auto info = vulkan_struct<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    info.pApplicationInfo = &application;
    if (LITMUS_VK(*this, vkCreateInstance)(&info, nullptr, &instance_) != VK_SUCCESS) {
      litmus::unsupported("there is no Vulkan 1.1 driver to export memory with");
    }
  }

  void find_physical_device(const device_uuid& uuid) {
    uint32_t count = 0;
    LITMUS_VK(*this, vkEnumeratePhysicalDevices)(instance_, &count, nullptr);
    std::vector<VkPhysicalDevice> candidates(count);
    LITMUS_VK(*this, vkEnumeratePhysicalDevices)(instance_, &count, candidates.data());
    for (VkPhysicalDevice candidate : candidates) {
      auto id = vulkan_struct<VkPhysicalDeviceIDProperties>(
          VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
      auto properties = vulkan_struct<VkPhysicalDeviceProperties2>(
          VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
      properties.pNext = &id;
      LITMUS_VK(*this, vkGetPhysicalDeviceProperties2)(candidate, &properties);
      if (uuid == device_uuid{} || std::memcmp(id.deviceUUID, uuid.data(), uuid.size()) != 0) {
        continue;
      }
      physical = candidate;
      return;
    }
    litmus::unsupported("no Vulkan device has the UUID of the OpenCL device");
  }

  void find_queue_family() {
    const auto list = LITMUS_VK(*this, vkGetPhysicalDeviceQueueFamilyProperties);
    uint32_t count = 0;
    list(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    list(physical, &count, families.data());
    while (family < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT)) ++family;
    if (family == count) litmus::unsupported("the Vulkan device has no compute queue");
  }

  void start_device() {
    const float priority = 1;
    auto queues =
        vulkan_struct<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    queues.queueFamilyIndex = family;
    queues.queueCount = 1;
    queues.pQueuePriorities = &priority;
    const char* extension = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
    auto info = vulkan_struct<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
    info.queueCreateInfoCount = 1;
    info.pQueueCreateInfos = &queues;
    info.enabledExtensionCount = 1;
    info.ppEnabledExtensionNames = &extension;
    const VkResult result = LITMUS_VK(*this, vkCreateDevice)(physical, &info, nullptr, &handle);
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
      litmus::unsupported("the Vulkan device does not export file descriptors");
    }
    vulkan_step(result, "start the device");
    LITMUS_VK(*this, vkGetDeviceQueue)(handle, family, 0, &queue);

    auto pools = vulkan_struct<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pools.queueFamilyIndex = family;
    vulkan_step(LITMUS_VK(*this, vkCreateCommandPool)(handle, &pools, nullptr, &pool),
                "make a command pool");
  }

  PFN_vkGetInstanceProcAddr lookup_ = nullptr;
  VkInstance instance_ = nullptr;
};

}  // namespace litmus::opencl
#endif
