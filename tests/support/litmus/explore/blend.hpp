// An update whose result depends on the order of such updates.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>

namespace litmus::explore {

template <class Accessor>
void blend(const Accessor& both, int value) {
  for (std::size_t n = 0; n < both.size(); ++n) {
    int& element = both[nth_index(both.get_range(), n)];
    element = element / 2 + value;
  }
}

}  // namespace litmus::explore
