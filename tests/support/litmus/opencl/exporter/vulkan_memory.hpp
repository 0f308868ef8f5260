// The exporter for real drivers: device memory of Vulkan's, reached through a staging buffer.
#pragma once

#include <cstring>
#include <litmus/opencl/exporter/vulkan_device.hpp>

#if __has_include(<vulkan/vulkan_core.h>)
namespace litmus::opencl {

// A buffer with an allocation of its own: either exportable, or mapped for the host.
class vulkan_buffer {
 public:
  vulkan_buffer(vulkan_device& vk, size_t size, bool exported) : vk_{vk} {
    auto external = vulkan_struct<VkExternalMemoryBufferCreateInfo>(
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO);
    external.handleTypes = opaque;
    auto info = vulkan_struct<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.pNext = exported ? &external : nullptr;
    info.size = size;
    info.usage = usage;
    if (exported) require_exportable();
    vulkan_step(LITMUS_VK(vk, vkCreateBuffer)(vk.handle, &info, nullptr, &buffer), "make a buffer");
    allocate(exported);
    vulkan_step(LITMUS_VK(vk, vkBindBufferMemory)(vk.handle, buffer, memory, 0), "bind memory");
    if (exported) return;
    vulkan_step(LITMUS_VK(vk, vkMapMemory)(vk.handle, memory, 0, size, 0, &mapping), "map memory");
  }
  vulkan_buffer(const vulkan_buffer&) = delete;
  vulkan_buffer& operator=(const vulkan_buffer&) = delete;
  ~vulkan_buffer() {
    LITMUS_VK(vk_, vkDestroyBuffer)(vk_.handle, buffer, nullptr);
    LITMUS_VK(vk_, vkFreeMemory)(vk_.handle, memory, nullptr);
  }

  static constexpr auto opaque = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;
  VkBuffer buffer = nullptr;
  VkDeviceMemory memory = nullptr;
  void* mapping = nullptr;

 private:
  // A dedicated allocation will not do: the cases import the same memory as buffer and as image.
  void require_exportable() const {
    auto question = vulkan_struct<VkPhysicalDeviceExternalBufferInfo>(
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO);
    question.usage = usage;
    question.handleType = opaque;
    auto answer =
        vulkan_struct<VkExternalBufferProperties>(VK_STRUCTURE_TYPE_EXTERNAL_BUFFER_PROPERTIES);
    LITMUS_VK(vk_, vkGetPhysicalDeviceExternalBufferProperties)(vk_.physical, &question, &answer);
    const auto features = answer.externalMemoryProperties.externalMemoryFeatures;
    if (!(features & VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT) ||
        (features & VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT)) {
      litmus::unsupported("the Vulkan device does not export general memory as a descriptor");
    }
  }

  void allocate(bool exported) {
    VkMemoryRequirements needs{};
    LITMUS_VK(vk_, vkGetBufferMemoryRequirements)(vk_.handle, buffer, &needs);
    auto external =
        vulkan_struct<VkExportMemoryAllocateInfo>(VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO);
    external.handleTypes = opaque;
    auto info = vulkan_struct<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
    info.pNext = exported ? &external : nullptr;
    info.allocationSize = needs.size;
    info.memoryTypeIndex = memory_type(needs.memoryTypeBits, exported ? on_device : on_host);
    vulkan_step(LITMUS_VK(vk_, vkAllocateMemory)(vk_.handle, &info, nullptr, &memory),
                "allocate memory");
  }

  uint32_t memory_type(uint32_t allowed, VkMemoryPropertyFlags wanted) const {
    VkPhysicalDeviceMemoryProperties all{};
    LITMUS_VK(vk_, vkGetPhysicalDeviceMemoryProperties)(vk_.physical, &all);
    for (uint32_t type = 0; type < all.memoryTypeCount; ++type) {
      const bool suits = (all.memoryTypes[type].propertyFlags & wanted) == wanted;
      if (suits && (allowed >> type & 1)) return type;
    }
    litmus::unsupported("the Vulkan device has no suitable type of memory");
  }

  static constexpr VkBufferUsageFlags usage =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  static constexpr VkMemoryPropertyFlags on_device = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  static constexpr VkMemoryPropertyFlags on_host =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  vulkan_device& vk_;
};

class vulkan_memory final : public external_memory {
 public:
  vulkan_memory(const device_uuid& uuid, size_t size)
      : vk_{vulkan_device::matching(uuid)},
        size_{size},
        shared_{vk_, size, true},
        staging_{vk_, size, false} {}

  int new_descriptor() override {
    auto info = vulkan_struct<VkMemoryGetFdInfoKHR>(VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR);
    info.memory = shared_.memory;
    info.handleType = vulkan_buffer::opaque;
    int descriptor = -1;
    vulkan_step(LITMUS_VK(vk_, vkGetMemoryFdKHR)(vk_.handle, &info, &descriptor), "export memory");
    return descriptor;
  }

  bytes read() override {
    copy(shared_, staging_);
    bytes contents(size_);
    std::memcpy(contents.data(), staging_.mapping, size_);
    return contents;
  }

  void write(const bytes& contents) override {
    std::memcpy(staging_.mapping, contents.data(), size_);
    copy(staging_, shared_);
  }

 private:
  // Vulkan has a hand-off of its own: it takes the memory for the copy, and gives it back.
  void copy(const vulkan_buffer& from, const vulkan_buffer& to) {
    auto allocation =
        vulkan_struct<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    allocation.commandPool = vk_.pool;
    allocation.commandBufferCount = 1;
    VkCommandBuffer commands = nullptr;
    vulkan_step(LITMUS_VK(vk_, vkAllocateCommandBuffers)(vk_.handle, &allocation, &commands),
                "make a command buffer");
    const auto begin =
        vulkan_struct<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    vulkan_step(LITMUS_VK(vk_, vkBeginCommandBuffer)(commands, &begin), "begin commands");
    pass_ownership(commands, VK_QUEUE_FAMILY_EXTERNAL, vk_.family);
    const VkBufferCopy everything{0, 0, size_};
    LITMUS_VK(vk_, vkCmdCopyBuffer)(commands, from.buffer, to.buffer, 1, &everything);
    pass_ownership(commands, vk_.family, VK_QUEUE_FAMILY_EXTERNAL);
    vulkan_step(LITMUS_VK(vk_, vkEndCommandBuffer)(commands), "end commands");

    auto submit = vulkan_struct<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    submit.commandBufferCount = 1;
    submit.pCommandBuffers = &commands;
    vulkan_step(LITMUS_VK(vk_, vkQueueSubmit)(vk_.queue, 1, &submit, nullptr), "submit a copy");
    vulkan_step(LITMUS_VK(vk_, vkQueueWaitIdle)(vk_.queue), "finish a copy");
    LITMUS_VK(vk_, vkFreeCommandBuffers)(vk_.handle, vk_.pool, 1, &commands);
  }

  // Also makes every earlier write visible to whatever follows, the host included.
  void pass_ownership(VkCommandBuffer commands, uint32_t from, uint32_t to) {
    auto writes = vulkan_struct<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    auto owner = vulkan_struct<VkBufferMemoryBarrier>(VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER);
    writes.srcAccessMask = owner.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    writes.dstAccessMask = owner.dstAccessMask =
        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    writes.dstAccessMask |= VK_ACCESS_HOST_READ_BIT;
    owner.srcQueueFamilyIndex = from;
    owner.dstQueueFamilyIndex = to;
    owner.buffer = shared_.buffer;
    owner.size = VK_WHOLE_SIZE;
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    LITMUS_VK(vk_, vkCmdPipelineBarrier)(commands, all, all | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                                         &writes, 0, nullptr, 0, nullptr);
    LITMUS_VK(vk_, vkCmdPipelineBarrier)(commands, all, all, 0, 0, nullptr, 1, &owner, 0, nullptr);
  }

  vulkan_device& vk_;
  size_t size_;
  vulkan_buffer shared_;
  vulkan_buffer staging_;
};

}  // namespace litmus::opencl
#endif
