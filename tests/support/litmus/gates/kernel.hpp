// A latch whose buffer a polling kernel writes.
#pragma once

#include <atomic>
#include <litmus/latch.hpp>
#include <litmus/make_queue.hpp>
#include <litmus/thread.hpp>
#include <litmus/verdict.hpp>
#include <memory>
#include <new>
#include <sycl/sycl.hpp>

namespace litmus::gates {

class kernel : public latch {
 public:
  kernel() {
    if (!device().has(sycl::aspect::usm_atomic_host_allocations)) {
      unsupported("a kernel cannot poll without the aspect usm_atomic_host_allocations");
    }
    flag_ = sycl::malloc_host<int>(1, queue_);
    released_ = new (flag_) std::atomic<int>{0};
  }

  ~kernel() override {
    queue_.wait();
    sycl::free(flag_, queue_);
  }

  std::shared_ptr<void> lock() override {
    return {released_, [](std::atomic<int>* released) { *released = 1; }};
  }

  // The kernel starts as late as it can, since a device may run nothing else beside it. Another
  // thread submits it, since this one is inside a command group.
  sycl::buffer<int>& buffer() override {
    if (!started_.exchange(true)) thread{[this] { start_polling(); }};
    return buffer_;
  }

 private:
  void start_polling() {
    using flag = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::system>;
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor written{buffer_, cgh, sycl::write_only};
      cgh.single_task([written, released = flag_] {
        while (flag{*released}.load() == 0) {
        }
        written[0] = 1;
      });
    });
  }

  sycl::queue queue_ = make_queue();
  sycl::buffer<int> buffer_{sycl::range<1>{1}};
  int* flag_;
  std::atomic<int>* released_;
  std::atomic<bool> started_{false};
};

inline const bool has_kernel = latch_kinds::offer<kernel>("kernel");

}  // namespace litmus::gates
