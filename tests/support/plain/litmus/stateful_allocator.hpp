// A user allocator whose copies share one state.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstring>
#include <memory>

namespace litmus {

template <class T> struct stateful_allocator {
  using value_type = T;
  std::shared_ptr<std::atomic<bool>> state = std::make_shared<std::atomic<bool>>(false);
  stateful_allocator() = default;
  stateful_allocator(const stateful_allocator&) = default;
  template <class U> stateful_allocator(const stateful_allocator<U>& other) : state{other.state} {}
  T* allocate(std::size_t n) { return *state = true, new T[n]; }
  void deallocate(T* block, std::size_t n) { std::memset(block, 0xDD, n * sizeof(T)); }
  bool was_used() const { return *state; }
  bool operator==(const stateful_allocator& other) const { return state == other.state; }
  bool operator!=(const stateful_allocator& other) const { return state != other.state; }
};

}  // namespace litmus
