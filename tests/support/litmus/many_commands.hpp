// Enough commands to overflow a table or a narrow counter; fewer where commands are slow.
#pragma once

#include <chrono>
#include <litmus/make_queue.hpp>
#include <litmus/no_op.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline int many_commands() {
  static const int measured = [] {
    using clock = std::chrono::steady_clock;
    sycl::queue queue = make_queue();
    queue.single_task(no_op{}).wait();
    const auto end = clock::now() + std::chrono::milliseconds{200};
    int count = 20;
    for (; count < 1280 && clock::now() < end; count *= 4) {
      for (int n = 0; n < count / 4; ++n) queue.single_task(no_op{});
      queue.wait();
    }
    return count;
  }();
  return measured;
}

}  // namespace litmus
