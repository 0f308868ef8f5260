// Checks that no block of one set starts in a block of another, or of the same.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <litmus/allocations.hpp>
#include <litmus/verdict.hpp>
#include <sstream>

namespace litmus {

// Only the first `reach` bytes of each outer block count.
inline evidence start_outside(const allocations& inner, const allocations& outer,
                              std::size_t reach = SIZE_MAX) {
  const char* expected = reach == 1 ? "the pointers differ" : "no block starts inside another";
  for (const auto& [begin, block] : outer.live) {
    auto next = inner.live.lower_bound(begin);
    if (next != inner.live.end() && &next->second == &block) ++next;
    if (next == inner.live.end() || next->first - begin >= std::min(block.bytes, reach)) continue;
    std::ostringstream text;
    text << "there are " << block.bytes << " bytes of " << outer.name << " at " << block.memory
         << " and " << next->second.bytes << " of " << inner.name << " at " << next->second.memory;
    return {false, expected, text.str()};
  }
  return {true, expected, ""};
}

}  // namespace litmus
