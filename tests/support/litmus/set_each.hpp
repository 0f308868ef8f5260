// A kernel whose work-items each write one element.
#pragma once

namespace litmus {

template <class Accessor>
struct set_each {
  set_each(const Accessor& out, int value) : out{out}, value{value} {}

  template <class Item>
  void operator()(Item item) const {
    out[item] = value;
  }

  Accessor out;
  int value;
};

}  // namespace litmus
