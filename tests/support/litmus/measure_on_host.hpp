// The host-task counterpart of measure.hpp.
#pragma once

#include <litmus/measure.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

template <class Question = by_size, class Subject>
void measure_in_host_task(sycl::handler& cgh, const Subject& subject, sycl::buffer<int>& notes) {
  const sycl::accessor out{notes, cgh, sycl::write_only_host_task};
  cgh.host_task([=] { out[0] = Question::ask(subject); });
}

}  // namespace litmus
