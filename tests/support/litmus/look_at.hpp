// A kernel or host task that takes an accessor as its argument, and changes nothing.
#pragma once

namespace litmus {

template <class Accessor>
struct look_at {
  explicit look_at(const Accessor& in) : in{in} {}

  void operator()() const { static_cast<void>(in); }

  Accessor in;
};

}  // namespace litmus
