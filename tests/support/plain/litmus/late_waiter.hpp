// The plain twin of late_waiter.
#pragma once

#include <future>
#include <litmus/let_run.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

struct late_waiter {  // Nothing has to start until a thread waits.
  explicit late_waiter(const std::vector<sycl::event>& commands)
      : done{std::async(std::launch::async, [=] { let_run(), sycl::event::wait(commands); })} {}
  std::future<void> done;
};

}  // namespace litmus
