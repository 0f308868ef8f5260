// Many live allocations, compared by address. None is ever dereferenced.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <litmus/queues.hpp>
#include <litmus/thread.hpp>
#include <litmus/verdict.hpp>
#include <map>
#include <sstream>
#include <string>
#include <sycl/sycl.hpp>
#include <utility>
#include <vector>

namespace litmus {

// Queues made without a context share one, so these name theirs.
inline sycl::queue queue_in_new_context(const sycl::device& target = device()) {
  return sycl::queue{sycl::context{target}, target};
}

inline sycl::queue queue_in_two_device_context() {
  const std::vector<sycl::device> both{device(), second_device()};
  return sycl::queue{sycl::context{both}, device()};
}

struct block {
  const void* pointer;
  std::size_t bytes;
  std::uintptr_t address = reinterpret_cast<std::uintptr_t>(pointer);
};

// Blocks of memory from one source.
struct blocks {
  std::string name;
  std::vector<block> live;
};

// Blocks that one function allocates and another frees.
class allocations : public blocks {
 public:
  using allocate_function = void* (*)(sycl::queue&, std::size_t bytes, std::size_t alignment);
  using free_function = void (*)(sycl::queue&, void* pointer, std::size_t bytes);

  allocations(const char* source, sycl::queue& queue, allocate_function allocate,
              free_function free = free_usm)
      : blocks{source, {}}, queue_{queue}, allocate_{allocate}, free_{free} {}

  allocations(const allocations&) = delete;
  allocations& operator=(const allocations&) = delete;

  ~allocations() { free_every(1); }

  // A request may be refused, for its size or for its alignment.
  void add(std::size_t bytes, std::size_t alignment) {
    try {
      void* const pointer = allocate_(queue_, bytes, alignment);
      if (pointer == nullptr) return;
      live.push_back({pointer, bytes});
      ++holders_[pointer];
    } catch (const std::exception&) {
      return;
    }
  }

  // A pointer that was handed out twice is freed once, so that the fault causes no second one.
  void free_every(std::size_t step) {
    std::vector<block> kept;
    for (std::size_t n = 0; n < live.size(); ++n) {
      void* const pointer = const_cast<void*>(live[n].pointer);
      if (n % step != 0) {
        kept.push_back(live[n]);
      } else if (--holders_[pointer] == 0) {
        free_(queue_, pointer, live[n].bytes);
      }
    }
    live = std::move(kept);
  }

 private:
  static void free_usm(sycl::queue& queue, void* pointer, std::size_t) {
    sycl::free(pointer, queue);
  }

  sycl::queue& queue_;
  allocate_function allocate_;
  free_function free_;
  std::map<void*, int> holders_;
};

// Sizes at and just past the usual size classes. Each comes several times, so that blocks lie side
// by side, and there are enough small ones to fill a slab.
inline void for_each_request(const std::function<void(std::size_t, std::size_t)>& request) {
  constexpr std::array<std::size_t, 5> alignments{8, 64, 256, 4096, 65536};
  for (const std::size_t bytes : {1, 4, 9, 24, 64, 65, 129, 256, 1000, 4096, 4097, 65536, 70001}) {
    for (const std::size_t alignment : alignments) request(bytes, alignment);
  }
  for (int n = 0; n < 70; ++n) request(16, 16);
  for (const std::size_t alignment : {64, 4096}) request((std::size_t{2} << 20) + 8, alignment);
  request(std::size_t{33} << 20, 4096);
}

struct stage {
  const char* name;
  bool frees_first;
  bool two_threads;
};

inline constexpr std::array<stage, 3> stages{{{"first allocations", false, false},
                                              {"after freeing some", true, false},
                                              {"from two threads at once", true, true}}};

// Both sources get the same requests: two pools with one base address then collide.
inline void allocate(const stage& now, allocations& first, allocations& second) {
  if (now.frees_first) {
    first.free_every(2);
    second.free_every(3);
  }
  if (now.two_threads) {
    const thread other{[&] { for_each_request([&](auto... args) { second.add(args...); }); }};
    for_each_request([&](auto... args) { first.add(args...); });
  } else {
    for_each_request([&](auto... args) {
      first.add(args...);
      second.add(args...);
    });
  }
  if (first.live.empty() || second.live.empty()) blocked("every allocation was refused");
}

inline std::string describe(const blocks& source, const block& one) {
  std::ostringstream text;
  text << one.bytes << " bytes of " << source.name << " at 0x" << std::hex << one.address;
  return text.str();
}

// `first` and `second` may be the same blocks.
template <class Clash>
evidence no_pair(const blocks& first, const blocks& second, const char* expected, Clash clash) {
  for (const block& a : first.live) {
    for (const block& b : second.live) {
      if (&a == &b || !clash(a, b)) continue;
      return {false, expected, "there are " + describe(first, a) + " and " + describe(second, b)};
    }
  }
  return {true, expected, ""};
}

inline evidence pointers_differ(const blocks& first, const blocks& second) {
  return no_pair(first, second, "the pointers differ",
                 [](const block& a, const block& b) { return a.address == b.address; });
}

inline bool starts_inside(const block& inner, const block& outer) {
  return inner.address >= outer.address && inner.address - outer.address < outer.bytes;
}

inline evidence point_outside(const blocks& usm, const blocks& ordinary) {
  return no_pair(usm, ordinary, "no USM pointer is the address of ordinary memory", starts_inside);
}

inline evidence ranges_are_disjoint(const blocks& first, const blocks& second) {
  return no_pair(first, second, "the byte ranges are disjoint", [](const block& a, const block& b) {
    return starts_inside(a, b) || starts_inside(b, a);
  });
}

inline allocations heap_allocations(sycl::queue& queue) {
  return {"heap memory", queue,
          [](sycl::queue&, std::size_t bytes, std::size_t) { return ::operator new(bytes); },
          [](sycl::queue&, void* pointer, std::size_t) { ::operator delete(pointer); }};
}

}  // namespace litmus
