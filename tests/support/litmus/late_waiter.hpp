// Nothing has to start until a thread waits, but waiting can hide a fault. So this thread leaves
// the commands alone for a while first, and for good if it is destroyed by then.
#pragma once

#include <atomic>
#include <litmus/control.hpp>
#include <litmus/thread.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

class late_waiter {
 public:
  explicit late_waiter(const std::vector<sycl::event>& commands)
      : thread_{[this, commands, ticks = grace()] {
          if (!eventually([this] { return dismissed_.load(); }, ticks)) sycl::event::wait(commands);
        }} {}

  ~late_waiter() { dismissed_ = true; }

 private:
  std::atomic<bool> dismissed_{false};
  thread thread_;
};

}  // namespace litmus
