// A gate at which a running kernel waits. It needs aspect::usm_atomic_host_allocations.
#pragma once

#include <atomic>
#include <litmus/gate.hpp>
#include <litmus/usm.hpp>
#include <memory>
#include <new>
#include <sycl/sycl.hpp>

namespace litmus {

// Two flags that the host and a running kernel share.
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

// Submit kernel() to the queue given here.
class kernel_gate : public kernel_flags, public gate {
 public:
  explicit kernel_gate(sycl::queue& queue)
      : kernel_flags{queue}, gate{[flags = static_cast<kernel_flags*>(this)] {
          return std::shared_ptr<kernel_flags>{flags, [](kernel_flags* f) { f->release(); }};
        }} {}
};

}  // namespace litmus
