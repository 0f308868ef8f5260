// A user allocator whose state can be told apart and watched.
#pragma once

#include <cstddef>
#include <cstring>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

namespace litmus {

// Shared by all copies of an allocator, which a runtime may call at any time from any thread.
class arena {
 public:
  void* allocate(std::size_t bytes) {
    const std::lock_guard<std::mutex> lock{mutex_};
    return blocks_.emplace_back(bytes + 1, junk).data();
  }

  // The block stays until the arena goes, so a read after this finds junk every time.
  static void deallocate(void* block, std::size_t bytes) { std::memset(block, junk, bytes); }

  bool was_used() const {
    const std::lock_guard<std::mutex> lock{mutex_};
    return !blocks_.empty();
  }

 private:
  static constexpr unsigned char junk = 0xDD;

  mutable std::mutex mutex_;  // Guards blocks_.
  std::list<std::vector<unsigned char>> blocks_;
};

template <class T>
struct stateful_allocator {
  using value_type = T;

  stateful_allocator() = default;
  // Declared so that there is no move: a moved-from allocator must keep its value.
  stateful_allocator(const stateful_allocator&) = default;
  stateful_allocator& operator=(const stateful_allocator&) = default;
  template <class U>
  stateful_allocator(const stateful_allocator<U>& other) : state{other.state} {}

  T* allocate(std::size_t count) { return static_cast<T*>(state->allocate(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) { arena::deallocate(block, count * sizeof(T)); }
  bool was_used() const { return state->was_used(); }

  template <class U>
  bool operator==(const stateful_allocator<U>& other) const {
    return state == other.state;
  }
  template <class U>
  bool operator!=(const stateful_allocator<U>& other) const {
    return state != other.state;
  }

  std::shared_ptr<arena> state = std::make_shared<arena>();
};

}  // namespace litmus
