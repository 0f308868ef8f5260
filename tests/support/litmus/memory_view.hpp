// A container like std::span: its elements are writable even if the view is const.
#pragma once

#include <cstddef>

namespace litmus {

template <class T>
struct memory_view {
  using value_type = T;
  using iterator = T*;

  T* data() const { return first; }
  T* begin() const { return first; }
  T* end() const { return first + count; }
  std::size_t size() const { return count; }

  T* first;
  std::size_t count;
};

}  // namespace litmus
