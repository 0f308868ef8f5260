// The plain twin of copy_all.
#pragma once

namespace litmus {

template <class In, class Out> struct copy_all {
  In in;
  Out out;
  void operator()() const {
    for (size_t n = 0; n < in.size(); ++n) *(out.begin() + n) = *(in.begin() + n);
  }
};
template <class In, class Out> copy_all(In, Out) -> copy_all<In, Out>;

}  // namespace litmus
