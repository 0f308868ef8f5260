// The plain twin of start_outside.
#pragma once

#include <algorithm>
#include <litmus/allocations.hpp>

namespace litmus {

inline bool start_outside(allocations& inner, allocations& outer, std::size_t reach = -1) {
  for (auto& a : inner.live)
    for (auto& b : outer.live)
      if (&a != &b && a.first - b.first < std::min(b.second, reach)) return false;
  return true;
}

}  // namespace litmus
