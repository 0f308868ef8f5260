// The plain twin of kernel_flags.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

struct kernel_flags {  // A kernel that says it has started, then polls until it is released.
  using flag = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::system>;
  explicit kernel_flags(sycl::queue& q) : at{sycl::malloc_host<int>(2, q)} { at[0] = at[1] = 0; }
  void operator()() const {
    for (flag{at[0]}.store(1); flag{at[1]}.load() == 0;) {}
  }
  kernel_flags kernel() const { return *this; }
  bool has_started() const { return flag{at[0]}.load() != 0; }
  void release() { flag{at[1]}.store(1); }
  int* at;
};

}  // namespace litmus
