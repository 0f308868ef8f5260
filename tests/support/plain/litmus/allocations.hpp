// The plain twin of allocations.
#pragma once

#include <cstdint>
#include <map>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

struct allocations {
  struct source {
    sycl::queue owner;
    void* (*allocate)(sycl::queue&, std::size_t, std::size_t);
    void (*free)(sycl::queue&, void*, std::size_t);
  };
  explicit allocations(const char*) {}
  void note(void* memory, std::size_t bytes) { live.emplace(std::uintptr_t(memory), bytes); }
  void request(source& from, std::size_t bytes, std::size_t alignment) {
    if (void* memory = from.allocate(from.owner, bytes, alignment)) note(memory, bytes);
  }
  std::vector<source> sources;
  std::multimap<std::uintptr_t, std::size_t> live;  // Addresses and sizes.
};

}  // namespace litmus
