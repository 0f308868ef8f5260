// How often a list has a value.
#pragma once

#include <algorithm>

namespace litmus {

template <class List, class Value>
int count_of(const List& list, const Value& value) {
  return static_cast<int>(std::count(list.begin(), list.end(), value));
}

}  // namespace litmus
