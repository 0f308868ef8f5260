// For a profile with gate = "kernel": a polling kernel writes the gate's buffer.
#pragma once

#include <atomic>
#include <litmus/queues.hpp>
#include <litmus/verdict.hpp>
#include <new>
#include <sycl/sycl.hpp>

namespace litmus {

class kernel_lock {
 public:
  explicit kernel_lock(sycl::buffer<int>& latch) {
    if (!device().has(sycl::aspect::usm_atomic_host_allocations)) {
      blocked("a kernel cannot be a gate without the aspect usm_atomic_host_allocations");
    }
    int* const flag = sycl::malloc_host<int>(1, queue_);
    released_ = new (flag) std::atomic<int>{0};
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor written{latch, cgh, sycl::write_only};
      cgh.single_task([=] {
        const sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::system> open{
            *flag};
        while (open.load() == 0) {
        }
        written[0] = 1;
      });
    });
  }

  ~kernel_lock() {
    *released_ = 1;
    queue_.wait();
    sycl::free(released_, queue_);
  }

 private:
  sycl::queue queue_ = make_queue();
  std::atomic<int>* released_;
};

inline kernel_lock lock_latch(sycl::buffer<int>& latch, int /*preferred*/) {
  return kernel_lock{latch};
}

}  // namespace litmus
