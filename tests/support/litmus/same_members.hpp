// Whether two lists have the same members, equally often and in any order.
#pragma once

#include <algorithm>

namespace litmus {

template <class List>
bool same_members(const List& one, const List& other) {
  return std::is_permutation(one.begin(), one.end(), other.begin(), other.end());
}

}  // namespace litmus
