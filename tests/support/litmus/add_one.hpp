// A kernel or host task that increments every element, and so shows how often it ran.
#pragma once

#include <cstddef>
#include <litmus/nth_index.hpp>

namespace litmus {

template <class Accessor>
struct add_one {
  explicit add_one(const Accessor& values) : values{values} {}

  void operator()() const {
    for (std::size_t n = 0; n < values.size(); ++n) ++values[nth_index(values.get_range(), n)];
  }

  Accessor values;
};

}  // namespace litmus
