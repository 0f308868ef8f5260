// The elements that a host accessor reaches.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>
#include <vector>

namespace litmus::explore {

template <class Accessor>
std::vector<int> values_in(const Accessor& in) {
  std::vector<int> values(in.size());
  for (std::size_t n = 0; n < values.size(); ++n) values[n] = in[nth_index(in.get_range(), n)];
  return values;
}

}  // namespace litmus::explore
