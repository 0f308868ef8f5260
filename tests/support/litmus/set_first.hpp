// A kernel or host task that writes the first element that an accessor reaches, and no other.
#pragma once

#include <litmus/nth_index.hpp>

namespace litmus {

template <class Accessor>
struct set_first {
  set_first(const Accessor& out, int value) : out{out}, value{value} {}

  void operator()() const { out[nth_index(out.get_range(), 0)] = value; }

  Accessor out;
  int value;
};

}  // namespace litmus
