// The plain twin of set_to.
#pragma once

#include <algorithm>

namespace litmus {

template <class Accessor> struct set_to {
  set_to(Accessor out, int value) : out{out}, value{value} {}
  void operator()() const { std::fill(out.begin(), out.end(), value); }
  Accessor out;
  int value;
};

}  // namespace litmus
