// One round of freeing and allocating. Every source gets the same requests, so that two pools with
// one base address collide.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <list>
#include <litmus/allocations.hpp>
#include <litmus/thread.hpp>
#include <litmus/verdict.hpp>
#include <utility>
#include <vector>

namespace litmus {

struct allocation_plan {
  std::size_t frees_every;  // Beforehand; zero for none.
  std::size_t eighths;      // Scales the sizes, so that freed blocks are a little too small.
  bool in_threads;
};

inline constexpr allocation_plan allocation_plans[] = {
    {0, 8, false}, {2, 8, false}, {3, 11, false}, {1, 13, false}, {2, 8, true}};

// Sizes at and just past the usual size classes, with their alignments. Each comes several times,
// so that blocks lie side by side, and there are enough small ones to fill a slab.
inline std::vector<std::pair<std::size_t, std::size_t>> allocation_requests(bool with_largest) {
  std::vector<std::pair<std::size_t, std::size_t>> requests;
  for (const std::size_t bytes : {1, 4, 9, 24, 64, 65, 129, 256, 1000, 4096, 4097, 65536, 70001}) {
    for (const std::size_t align : {8, 64, 256, 4096, 65536}) requests.emplace_back(bytes, align);
  }
  requests.insert(requests.end(), 140, {16, 16});
  for (const std::size_t align : {64, 4096}) requests.emplace_back((2 << 20) + 64, align);
  if (with_largest) requests.emplace_back(33 << 20, 4096);
  return requests;
}

// `round` is from 0 to 4.
inline void allocate_round(int round, std::initializer_list<allocations*> sets) {
  const allocation_plan plan = allocation_plans[round];
  const auto requests = allocation_requests(round == 0);
  for (allocations* set : sets) {
    if (plan.frees_every != 0) set->free_every(plan.frees_every);
  }
  if (plan.in_threads) {
    std::list<thread> threads;
    for (allocations* set : sets) {
      for (allocations::source& from : set->sources) {
        threads.emplace_back([set, &from, &requests] {
          for (const auto& [bytes, alignment] : requests) set->request(from, bytes, alignment);
        });
      }
    }
  } else {
    for (const auto& [bytes, alignment] : requests) {
      for (allocations* set : sets) {
        for (auto& from : set->sources) set->request(from, bytes * plan.eighths / 8, alignment);
      }
    }
  }
  for (const allocations* set : sets) {
    if (set->live.empty()) blocked("every allocation was refused");
  }
}

}  // namespace litmus
