// Keeping a queue busy, and seeing commands run on implementations both eager and lazy.
#pragma once

#include <atomic>
#include <chrono>
#include <litmus/control.hpp>
#include <litmus/queues.hpp>
#include <litmus/thread.hpp>
#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>
#include <utility>
#include <vector>

namespace litmus {

// A kernel that has no accessor, so that nothing but its queue keeps track of it.
struct no_op {
  void operator()() const {}
};

// Bounds how long a case goes on looking for a fault. It decides no verdict.
class time_slice {
 public:
  explicit time_slice(int milliseconds)
      : end_{clock::now() + std::chrono::milliseconds{milliseconds}} {}

  bool lasts() const { return clock::now() < end_; }

 private:
  using clock = std::chrono::steady_clock;
  clock::time_point end_;
};

inline int commands_in_a_moment() {
  sycl::queue queue = make_in_order_queue();
  queue.single_task(no_op{}).wait();
  int count = 10;
  for (const time_slice moment{200}; count < 1280 && moment.lasts(); count *= 2) {
    for (int n = 0; n < count; ++n) queue.single_task(no_op{});
    queue.wait();
  }
  return count;
}

// Enough commands to overflow a table or a narrow counter; fewer where commands are slow.
inline int many() {
  static const int count = commands_in_a_moment();
  return count;
}

// Gives an eager implementation time to start what it can.
inline void pause() {
  for (int ticks = grace(); ticks > 0; --ticks) tick();
}

// Nothing has to start until a thread waits. Waiting can also hide a fault, so this thread leaves
// the commands alone for a while first, and for good if it is destroyed by then.
class late_waiter {
 public:
  explicit late_waiter(std::vector<sycl::event> commands)
      : thread_{[this, commands = std::move(commands), ticks = grace()] {
          if (!eventually([this] { return dismissed_.load(); }, ticks)) sycl::event::wait(commands);
        }} {}

  ~late_waiter() { dismissed_ = true; }

 private:
  std::atomic<bool> dismissed_{false};
  thread thread_;
};

// Only polls, so it gives the commands no reason to start.
inline evidence finish_unaided(const std::vector<sycl::event>& commands) {
  for (const sycl::event& command : commands) {
    if (eventually([&] { return is_complete(command); })) continue;
    return {false, "the commands finish", "one is still not complete"};
  }
  return {true, "the commands finish", ""};
}

}  // namespace litmus
