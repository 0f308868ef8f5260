// The plain twin of allocate_round.
#pragma once

#include <initializer_list>
#include <litmus/allocations.hpp>

namespace litmus {

inline void allocate_round(int, std::initializer_list<allocations*> sets) {
  for (std::size_t bytes : {1, 9, 16, 65, 256, 1000, 4097, 65536, 70001, 2 << 20})
    for (std::size_t alignment : {8, 64, 4096, 65536})
      for (allocations* set : sets)
        for (auto& from : set->sources) set->request(from, bytes, alignment);
}

}  // namespace litmus
