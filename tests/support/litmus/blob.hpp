// An element of any size, without a default constructor. No two neighbouring bytes are equal.
#pragma once

#include <cstddef>

namespace litmus {

template <std::size_t Size>
struct blob {
  explicit blob(int first) {
    for (unsigned char& byte : bytes) byte = first++ % 251;
  }

  unsigned char bytes[Size];
};

}  // namespace litmus
