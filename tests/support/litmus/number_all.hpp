// A kernel or host task that writes consecutive numbers to what an accessor reaches.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>

namespace litmus {

template <class Accessor>
struct number_all {
  number_all(const Accessor& out, int first) : out{out}, first{first} {}

  void operator()() const {
    const auto range = out.get_range();
    for (std::size_t n = 0; n < range.size(); ++n) out[nth_index(range, n)] = first + n;
  }

  Accessor out;
  int first;
};

}  // namespace litmus
