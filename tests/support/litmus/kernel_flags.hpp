// Two flags that the host and a running kernel share. They need usm_atomic_host_allocations.
#pragma once

#include <atomic>
#include <litmus/usm_array.hpp>
#include <new>
#include <sycl/sycl.hpp>

namespace litmus {

class kernel_flags {
 public:
  // Says that it has started, then polls until it is released.
  struct polling_kernel {
    using flag = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::system>;
    int* flags;

    void operator()() const {
      flag{flags[0]}.store(1);
      while (flag{flags[1]}.load() == 0) {
      }
    }
  };

  explicit kernel_flags(sycl::queue& queue)
      : memory_{sycl::malloc_host<int>(2, queue), queue},
        started_{*new (memory_.get()) std::atomic<int>{0}},
        released_{*new (memory_.get() + 1) std::atomic<int>{0}} {}

  polling_kernel kernel() const { return {memory_.get()}; }
  bool has_started() const { return started_ != 0; }
  void release() { released_ = 1; }

 private:
  usm_array memory_;
  std::atomic<int>& started_;
  std::atomic<int>& released_;
};

}  // namespace litmus
