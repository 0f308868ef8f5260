// Many live allocations, in order of address. None is ever dereferenced.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <iterator>
#include <map>
#include <mutex>
#include <string>
#include <sycl/sycl.hpp>
#include <utility>
#include <vector>

namespace litmus {

class allocations {
 public:
  struct source {
    sycl::queue owner;
    void* (*allocate)(sycl::queue& owner, std::size_t bytes, std::size_t alignment);
    void (*free)(sycl::queue& owner, void* memory, std::size_t bytes);
  };

  struct block {
    void* memory;
    std::size_t bytes;
    source* from;  // Null for memory that is only noted.
  };

  explicit allocations(std::string name) : name{std::move(name)} {}
  ~allocations() { free_every(1); }

  void note(void* memory, std::size_t bytes, source* from = nullptr) {
    const std::lock_guard<std::mutex> lock{mutex_};
    live.emplace(reinterpret_cast<std::uintptr_t>(memory), block{memory, bytes, from});
  }

  // A request may be refused, for its size or for its alignment.
  void request(source& from, std::size_t bytes, std::size_t alignment) {
    try {
      if (void* memory = from.allocate(from.owner, bytes, alignment)) note(memory, bytes, &from);
    } catch (const std::exception&) {
      return;
    }
  }

  // A pointer that was handed out twice is freed once, so that the fault causes no second one.
  void free_every(std::size_t step) {
    std::size_t n = 0;
    for (auto next = live.begin(); next != live.end();) {
      const auto [address, each] = *next;
      if (n++ % step != 0 || each.from == nullptr) {
        ++next;
        continue;
      }
      next = live.erase(next);
      if (live.count(address) == 0) each.from->free(each.from->owner, each.memory, each.bytes);
    }
  }

  std::string name;
  std::vector<source> sources;  // Complete before the first request.
  std::multimap<std::uintptr_t, block> live;

 private:
  std::mutex mutex_;  // Guards `live` while several threads allocate.
};

}  // namespace litmus
