// A kernel or host task that copies every element that one accessor reaches to another.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>

namespace litmus {

template <class In, class Out>
struct copy_all {
  copy_all(const In& in, const Out& out) : in{in}, out{out} {}

  void operator()() const {
    for (std::size_t n = 0, count = in.get_range().size(); n < count; ++n) {
      out[nth_index(out.get_range(), n)] = in[nth_index(in.get_range(), n)];
    }
  }

  In in;
  Out out;
};

}  // namespace litmus
