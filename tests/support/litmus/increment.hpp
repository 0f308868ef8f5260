// Commands that work through an accessor which the case made, and that show how often they ran.
#pragma once

#include <cstddef>
#include <litmus/contents.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

template <class Accessor>
void increment_all(const Accessor& values) {
  for (std::size_t n = 0; n < values.size(); ++n) ++values[nth_index(values.get_range(), n)];
}

template <class Accessor>
void increment_in_kernel(sycl::handler& cgh, const Accessor& values) {
  cgh.single_task([=] { increment_all(values); });
}

// The handler's type is a parameter so that this header compiles where host tasks are missing.
template <class Handler, class Accessor>
void increment_in_host_task(Handler& cgh, const Accessor& values) {
  cgh.host_task([=] { increment_all(values); });
}

}  // namespace litmus
