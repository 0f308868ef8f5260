// The plain twin of lasting_array.
#pragma once

#include <vector>

namespace litmus {

template <class T> T* lasting_array(size_t n, T value) {
  return (new std::vector(n, value))->data();
}

}  // namespace litmus
