// Copies the elements that an accessor reaches, then their number.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>

namespace litmus::explore {

template <class In, class Out>
void record(const In& in, const Out& out) {
  const std::size_t last = out.size() - 1;
  for (std::size_t n = 0; n < in.size() && n < last; ++n) out[n] = in[nth_index(in.get_range(), n)];
  out[last] = static_cast<int>(in.size());
}

}  // namespace litmus::explore
