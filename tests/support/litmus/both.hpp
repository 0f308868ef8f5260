// A kernel or host task that runs two others.
#pragma once

namespace litmus {

template <class First, class Second>
struct both {
  both(const First& first, const Second& second) : first{first}, second{second} {}

  void operator()() const { first(), second(); }

  First first;
  Second second;
};

}  // namespace litmus
