// Consecutive numbers, from the start of a page.
#pragma once

#include <cstddef>
#include <litmus/host_memory.hpp>

namespace litmus {

template <class T>
host_memory<T> numbered_on_pages(std::size_t size, int first) {
  return {size, first, 0};
}

}  // namespace litmus
