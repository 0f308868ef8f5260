// A kernel or host task that writes every element that an accessor reaches.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>

namespace litmus {

template <class Accessor>
struct set_to {
  set_to(const Accessor& out, int value) : out{out}, value{value} {}

  void operator()() const {
    const auto range = out.get_range();
    for (std::size_t n = 0, count = range.size(); n < count; ++n) out[nth_index(range, n)] = value;
  }

  Accessor out;
  int value;
};

}  // namespace litmus
