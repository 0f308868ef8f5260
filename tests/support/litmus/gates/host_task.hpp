// For a profile with gate = "host-task": a blocked host task writes the gate's buffer.
#pragma once

#include <atomic>
#include <litmus/control.hpp>
#include <litmus/queues.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

class host_task_lock {
 public:
  explicit host_task_lock(sycl::buffer<int>& latch) {
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor written{latch, cgh, sycl::write_only_host_task};
      cgh.host_task([this, written] {
        // Where submit() runs the task, nobody is left to release it.
        eventually([this] { return released_.load(); }, 4 * patience());
        written[0] = 1;
      });
    });
  }

  ~host_task_lock() {
    released_ = true;
    queue_.wait();
  }

 private:
  sycl::queue queue_ = make_queue();
  std::atomic<bool> released_{false};
};

inline host_task_lock lock_latch(sycl::buffer<int>& latch, int /*preferred*/) {
  return host_task_lock{latch};
}

}  // namespace litmus
