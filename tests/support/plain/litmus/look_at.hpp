// The plain twin of look_at.
#pragma once

namespace litmus {

template <class Accessor> struct look_at {
  Accessor in;
  void operator()() const {}
};
template <class Accessor> look_at(Accessor) -> look_at<Accessor>;

}  // namespace litmus
