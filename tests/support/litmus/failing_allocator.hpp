// An allocator that throws once it has granted a number of requests.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <new>

namespace litmus {

template <class T>
struct failing_allocator {
  using value_type = T;

  explicit failing_allocator(int grants = 0) : left{std::make_shared<std::atomic<int>>(grants)} {}
  // Declared so that there is no move: a moved-from allocator must keep its value.
  failing_allocator(const failing_allocator&) = default;
  failing_allocator& operator=(const failing_allocator&) = default;
  template <class U>
  failing_allocator(const failing_allocator<U>& other) : left{other.left} {}

  T* allocate(std::size_t count) {
    if (--*left < 0) throw std::bad_alloc{};
    return std::allocator<T>{}.allocate(count);
  }
  void deallocate(T* block, std::size_t count) { std::allocator<T>{}.deallocate(block, count); }

  template <class U>
  bool operator==(const failing_allocator<U>&) const {
    return true;
  }
  template <class U>
  bool operator!=(const failing_allocator<U>&) const {
    return false;
  }

  std::shared_ptr<std::atomic<int>> left;
};

}  // namespace litmus
