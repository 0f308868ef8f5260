// The plain twin of failing_allocator.
#pragma once

#include <atomic>
#include <memory>
#include <new>

namespace litmus {

inline std::atomic<int> grants_left;

template <class T> struct failing_allocator : std::allocator<T> {
  explicit failing_allocator(int grants) { grants_left = grants; }
  failing_allocator() = default;
  template <class U> failing_allocator(const failing_allocator<U>&) {}
  template <class U> struct rebind {
    using other = failing_allocator<U>;
  };
  T* allocate(std::size_t count) {
    return --grants_left < 0 ? throw std::bad_alloc{} : std::allocator<T>::allocate(count);
  }
};

}  // namespace litmus
