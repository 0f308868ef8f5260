// For a profile with gate = "host-task": a blocked host task writes the gate's buffer.
#pragma once

#include <atomic>
#include <litmus/control.hpp>
#include <litmus/make_queue.hpp>
#include <memory>
#include <sycl/sycl.hpp>

namespace litmus {

class host_task_latch {
 public:
  ~host_task_latch() { queue_.wait(); }

  std::shared_ptr<void> lock() {
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor written{buffer_, cgh, sycl::write_only_host_task};
      cgh.host_task([this, written] {
        // Where submit() runs the task, nobody is left to release it.
        eventually([this] { return released_.load(); }, 4 * patience());
        written[0] = 1;
      });
    });
    return {&released_, [](std::atomic<bool>* released) { *released = true; }};
  }

  sycl::buffer<int>& buffer() { return buffer_; }

 private:
  sycl::queue queue_ = make_queue();
  sycl::buffer<int> buffer_{sycl::range<1>{1}};
  std::atomic<bool> released_{false};
};

inline host_task_latch choose_latch(int /*preferred*/) { return {}; }

}  // namespace litmus
