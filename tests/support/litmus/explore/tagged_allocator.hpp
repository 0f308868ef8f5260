// An allocator whose copies can be told from others.
#pragma once

#include <cstddef>
#include <memory>

namespace litmus::explore {

template <class T>
struct tagged_allocator {
  using value_type = T;

  explicit tagged_allocator(int tag = 0) : tag{tag} {}
  template <class U>
  tagged_allocator(const tagged_allocator<U>& other) : tag{other.tag} {}

  T* allocate(std::size_t count) { return std::allocator<T>{}.allocate(count); }
  void deallocate(T* memory, std::size_t count) { std::allocator<T>{}.deallocate(memory, count); }
  bool operator==(const tagged_allocator& other) const { return tag == other.tag; }
  bool operator!=(const tagged_allocator& other) const { return tag != other.tag; }

  int tag;
};

}  // namespace litmus::explore
