// Compares many bytes quickly, and says where they first differ.
#pragma once

#include <litmus/same.hpp>
#include <litmus/verdict.hpp>
#include <vector>

namespace litmus {

inline evidence same_bytes(const std::vector<unsigned char>& actual,
                           const std::vector<unsigned char>& expected) {
  return actual == expected ? evidence{true, "the bytes are as expected", ""}
                            : same(actual, expected);
}

}  // namespace litmus
