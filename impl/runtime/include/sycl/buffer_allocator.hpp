#pragma once

#include <cstddef>
#include <new>

namespace sycl {

template <typename T>
class buffer_allocator {
 public:
  using value_type = T;

  buffer_allocator() = default;
  template <typename U>
  buffer_allocator(const buffer_allocator<U>&) noexcept {}

  T* allocate(std::size_t count) {
    if (count > static_cast<std::size_t>(-1) / sizeof(T)) throw std::bad_array_new_length();
    return static_cast<T*>(::operator new(count * sizeof(T), alignment()));
  }
  void deallocate(T* memory, std::size_t) noexcept { ::operator delete(memory, alignment()); }

  template <typename U>
  bool operator==(const buffer_allocator<U>&) const noexcept {
    return true;
  }
  template <typename U>
  bool operator!=(const buffer_allocator<U>&) const noexcept {
    return false;
  }

 private:
  // At least that of OpenCL's largest type, so that a buffer can be reinterpreted as anything.
  static constexpr std::align_val_t alignment() {
    return std::align_val_t{alignof(T) > 128 ? alignof(T) : 128};
  }
};

}  // namespace sycl
