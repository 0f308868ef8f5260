// A copy of a container's elements on the heap, wiped when it is freed so that a later read shows.
#pragma once

#include <algorithm>
#include <memory>

namespace litmus {

template <class Container, class T = typename Container::value_type>
auto owned_copy(const Container& values) {
  auto wipe = [n = values.size()](T* p) {
    std::fill_n(reinterpret_cast<volatile char*>(p), n * sizeof(T), 0);
    delete[] p;
  };
  std::unique_ptr<T, decltype(wipe)> copy{new T[values.size()], wipe};
  std::copy(values.begin(), values.end(), copy.get());
  return copy;
}

}  // namespace litmus
