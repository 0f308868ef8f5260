#pragma once

#include <sycl/usm.hpp>

namespace sycl {

template <typename T, usm::alloc Kind, std::size_t Alignment = 0>
class usm_allocator {
  static_assert(Kind == usm::alloc::host || Kind == usm::alloc::shared,
                "usm_allocator serves host and shared memory only");

 public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <typename U>
  struct rebind {
    using other = usm_allocator<U, Kind, Alignment>;
  };

  usm_allocator(const context& owner, const device& target, const property_list& = {})
      : context_(owner), device_(target) {
    detail::check_usm_device(target, owner, Kind);
  }
  usm_allocator(const queue& owner, const property_list& = {})
      : usm_allocator(owner.get_context(), owner.get_device()) {}
  // There is no move: a container goes on using an allocator that was moved from.
  usm_allocator(const usm_allocator&) = default;
  usm_allocator& operator=(const usm_allocator&) = default;
  template <typename U>
  usm_allocator(const usm_allocator<U, Kind, Alignment>& other) noexcept
      : context_(other.context_), device_(other.device_) {}

  T* allocate(std::size_t count) {
    T* memory = aligned_alloc<T>(Alignment, count, device_, context_, Kind);
    if (memory == nullptr && count != 0) {
      throw exception(errc::memory_allocation, "usm_allocator could not get the memory");
    }
    return memory;
  }
  void deallocate(T* memory, std::size_t) { sycl::free(memory, context_); }

  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator==(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return Kind == OtherKind && Alignment == OtherAlignment && context_ == other.context_ &&
           device_ == other.device_;
  }
  template <typename U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator!=(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return !(*this == other);
  }

 private:
  context context_;
  device device_;
  template <typename, usm::alloc, std::size_t>
  friend class usm_allocator;
};

}  // namespace sycl
