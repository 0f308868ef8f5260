// The plain twin of numbered.
#pragma once

#include <vector>

namespace litmus {

template <class T> std::vector<T> numbered(size_t size, int first) {
  std::vector<T> values;
  while (values.size() < size) values.push_back(first++);
  return values;
}

}  // namespace litmus
