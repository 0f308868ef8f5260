// The plain twin of paint.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

template <class Model, int N>
void paint(Model& model, sycl::range<N> whole, sycl::range<N> part, sycl::id<N> offset, int value) {
  for (size_t n = 0; n < model.size(); ++n) {
    bool inside = true;
    for (size_t d = N, rest = n; d-- > 0; rest /= whole[d])
      inside &= rest % whole[d] - offset[d] < part[d];
    if (inside) model[n] = value;
  }
}

}  // namespace litmus
