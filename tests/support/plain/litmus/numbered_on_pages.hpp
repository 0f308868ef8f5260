// The plain twin of numbered_on_pages.
#pragma once

#include <new>
#include <vector>

namespace litmus {

template <class T> struct on_pages {
  using value_type = T;
  T* allocate(size_t n) {
    return static_cast<T*>(operator new(n * sizeof(T), std::align_val_t{4096}));
  }
  void deallocate(T*, size_t) {}
};
template <class T> auto numbered_on_pages(size_t size, int first) {
  std::vector<T, on_pages<T>> values(size);
  for (T& value : values) value = first++;
  return values;
}

}  // namespace litmus
