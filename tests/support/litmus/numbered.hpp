// Consecutive numbers, in memory that is aligned for its elements and no more.
#pragma once

#include <cstddef>
#include <litmus/host_memory.hpp>

namespace litmus {

template <class T>
host_memory<T> numbered(std::size_t size, int first) {
  return {size, first, alignof(T)};
}

}  // namespace litmus
