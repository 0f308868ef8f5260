// The host-task forms of what edits.hpp has. Only cases that need host tasks include this.
#pragma once

#include <functional>
#include <litmus/edits.hpp>
#include <litmus/ledger.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

template <class T, int N, sycl::access_mode Mode>
using task_accessor = sycl::accessor<T, N, Mode, sycl::target::host_task>;

// The task calls `pause` first, which lets a gate stop it after it has started.
template <class T, int N, class Allocator>
void edit_by_host_task(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer, ledger& expected,
                       access_kind kind = access_kind::whole,
                       const std::function<void()>& pause = nullptr) {
  const auto out = access_as<task_accessor<T, N, sycl::access_mode::write>>(kind, buffer, cgh);
  cgh.host_task([out, pause, first = expected.record(buffer.get_range(), out)] {
    if (pause) pause();
    number_elements<T>(out, first);
  });
}

template <class T, int N, class Allocator>
void read_by_host_task(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer, access_kind kind,
                       const std::function<void()>& pause) {
  access_as<task_accessor<T, N, sycl::access_mode::read>>(kind, buffer, cgh);
  cgh.host_task([pause] { pause(); });
}

}  // namespace litmus
