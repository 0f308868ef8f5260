#pragma once

#include <sycl/queue.hpp>

namespace sycl {

namespace usm {
enum class alloc { host, device, shared, unknown };
}  // namespace usm

namespace detail {

// Every allocation function ends here. Gives null where the memory cannot be had.
void* usm_allocate(std::size_t alignment, std::size_t count, std::size_t element_size,
                   const device& target, const context& owner, usm::alloc kind);

// Throws errc::invalid unless memory of this kind can be allocated for the device in the context.
void check_usm_device(const device& target, const context& owner, usm::alloc kind);

// T is void in the forms that count bytes.
template <typename T>
using usm_element = std::conditional_t<std::is_void_v<T>, char, T>;

}  // namespace detail

template <typename T = void>
T* aligned_alloc(std::size_t alignment, std::size_t count, const device& target,
                 const context& owner, usm::alloc kind, const property_list& = {}) {
  using element = detail::usm_element<T>;
  const bool weaker = alignment < alignof(element) && (alignment & (alignment - 1)) == 0;
  return static_cast<T*>(detail::usm_allocate(weaker ? alignof(element) : alignment, count,
                                              sizeof(element), target, owner, kind));
}
template <typename T = void>
T* aligned_alloc(std::size_t alignment, std::size_t count, const queue& owner, usm::alloc kind,
                 const property_list& = {}) {
  return aligned_alloc<T>(alignment, count, owner.get_device(), owner.get_context(), kind);
}
template <typename T = void>
T* malloc(std::size_t count, const device& target, const context& owner, usm::alloc kind,
          const property_list& = {}) {
  return aligned_alloc<T>(0, count, target, owner, kind);
}
template <typename T = void>
T* malloc(std::size_t count, const queue& owner, usm::alloc kind, const property_list& = {}) {
  return aligned_alloc<T>(0, count, owner, kind);
}

template <typename T = void>
T* aligned_alloc_device(std::size_t alignment, std::size_t count, const device& target,
                        const context& owner, const property_list& = {}) {
  return aligned_alloc<T>(alignment, count, target, owner, usm::alloc::device);
}
template <typename T = void>
T* aligned_alloc_device(std::size_t alignment, std::size_t count, const queue& owner,
                        const property_list& = {}) {
  return aligned_alloc<T>(alignment, count, owner, usm::alloc::device);
}
template <typename T = void>
T* malloc_device(std::size_t count, const device& target, const context& owner,
                 const property_list& = {}) {
  return aligned_alloc<T>(0, count, target, owner, usm::alloc::device);
}
template <typename T = void>
T* malloc_device(std::size_t count, const queue& owner, const property_list& = {}) {
  return aligned_alloc<T>(0, count, owner, usm::alloc::device);
}

template <typename T = void>
T* aligned_alloc_shared(std::size_t alignment, std::size_t count, const device& target,
                        const context& owner, const property_list& = {}) {
  return aligned_alloc<T>(alignment, count, target, owner, usm::alloc::shared);
}
template <typename T = void>
T* aligned_alloc_shared(std::size_t alignment, std::size_t count, const queue& owner,
                        const property_list& = {}) {
  return aligned_alloc<T>(alignment, count, owner, usm::alloc::shared);
}
template <typename T = void>
T* malloc_shared(std::size_t count, const device& target, const context& owner,
                 const property_list& = {}) {
  return aligned_alloc<T>(0, count, target, owner, usm::alloc::shared);
}
template <typename T = void>
T* malloc_shared(std::size_t count, const queue& owner, const property_list& = {}) {
  return aligned_alloc<T>(0, count, owner, usm::alloc::shared);
}

template <typename T = void>
T* aligned_alloc_host(std::size_t alignment, std::size_t count, const context& owner,
                      const property_list& = {}) {
  return aligned_alloc<T>(alignment, count, owner.get_devices().front(), owner, usm::alloc::host);
}
template <typename T = void>
T* aligned_alloc_host(std::size_t alignment, std::size_t count, const queue& owner,
                      const property_list& = {}) {
  return aligned_alloc<T>(alignment, count, owner, usm::alloc::host);
}
template <typename T = void>
T* malloc_host(std::size_t count, const context& owner, const property_list& = {}) {
  return aligned_alloc<T>(0, count, owner.get_devices().front(), owner, usm::alloc::host);
}
template <typename T = void>
T* malloc_host(std::size_t count, const queue& owner, const property_list& = {}) {
  return aligned_alloc<T>(0, count, owner, usm::alloc::host);
}

void free(void* memory, const context& owner);
void free(void* memory, const queue& owner);

usm::alloc get_pointer_type(const void* memory, const context& owner);
device get_pointer_device(const void* memory, const context& owner);

}  // namespace sycl
