// Whether each begin iterator of an accessor equals its end, by every way of comparing them.
#pragma once

namespace litmus {

template <class Accessor>
bool iterators_meet(const Accessor& a) {
  return a.begin() == a.end() && a.cbegin() == a.cend() && a.rbegin() == a.rend() &&
         a.crbegin() == a.crend() && !(a.begin() != a.end()) && a.end() - a.begin() == 0;
}

}  // namespace litmus
