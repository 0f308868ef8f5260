// The plain twin of set_each.
#pragma once

namespace litmus {

template <class Accessor> struct set_each {
  Accessor out;
  int value;
  template <class Item> void operator()(Item item) const { out[item] = value; }
};
template <class Accessor> set_each(Accessor, int) -> set_each<Accessor>;

}  // namespace litmus
