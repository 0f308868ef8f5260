// Writes every element that an accessor reaches.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>

namespace litmus::explore {

template <class Accessor>
void store(const Accessor& out, int value) {
  for (std::size_t n = 0; n < out.size(); ++n) out[nth_index(out.get_range(), n)] = value;
}

}  // namespace litmus::explore
