// The latch that works on every device: a finite loop writes its buffer, and then it has run out.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <litmus/control.hpp>
#include <litmus/is_complete.hpp>
#include <litmus/latch.hpp>
#include <litmus/make_queue.hpp>
#include <litmus/thread.hpp>
#include <memory>
#include <mutex>
#include <optional>
#include <sycl/sycl.hpp>

namespace litmus::gates {

class slow_kernel : public latch {
 public:
  slow_kernel() {
    static const double rounds_in_a_tick = measured_speed();
    const int ticks = 6 * least_grace() + std::min(2 * control_ticks, 400);
    rounds_ = static_cast<std::uint64_t>(rounds_in_a_tick * ticks);
    if (device().has(sycl::aspect::usm_host_allocations))
      ended_ = sycl::malloc_host<int>(1, queue_);
    if (ended_ != nullptr) *ended_ = 0;
  }

  ~slow_kernel() override {
    queue_.wait();
    if (ended_ != nullptr) sycl::free(ended_, queue_);
  }

  std::shared_ptr<void> lock() override { return {}; }

  // The kernel starts as late as it can. Another thread submits it, since this one is inside a
  // command group.
  sycl::buffer<int>& buffer() override {
    const std::lock_guard<std::mutex> lock{mutex_};
    if (!running_) thread{[this] { running_ = spin(rounds_); }};
    return buffer_;
  }

  bool runs_out() const override { return true; }

  // Whatever waited for the kernel sees its last write, even if the event's status lags.
  bool has_run_out() override {
    const std::optional<sycl::event> event = running();
    const volatile int* const ended = ended_;
    return event && ((ended != nullptr && *ended != 0) || is_complete(*event));
  }

  void wait_out() override {
    if (std::optional<sycl::event> event = running()) event->wait();
  }

 private:
  std::optional<sycl::event> running() {
    const std::lock_guard<std::mutex> lock{mutex_};
    return running_;
  }

  sycl::event spin(std::uint64_t rounds) {
    return queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor written{buffer_, cgh, sycl::write_only};
      cgh.single_task([written, rounds, ended = ended_] {
        // Each round needs the last, and no compiler can sum them up.
        std::uint32_t state = 1;
        for (std::uint64_t n = 0; n < rounds; ++n) state = (state ^ (state >> 7U)) * 69069U + 1U;
        written[0] = static_cast<int>(state);
        if (ended != nullptr) *ended = static_cast<int>(state | 1U);
      });
    });
  }

  // Runs long enough for the cost of a launch not to count. A delay can only shorten the gate.
  double measured_speed() {
    const auto ticks_for = [this](std::uint64_t rounds) {
      const auto start = std::chrono::steady_clock::now();
      spin(rounds).wait();
      const auto taken = std::chrono::steady_clock::now() - start;
      return std::chrono::duration<double, std::milli>{taken}.count();
    };
    const double long_enough = least_grace();
    for (std::uint64_t rounds = 1U << 12U; rounds < std::uint64_t{1} << 44U; rounds *= 2) {
      double ticks = ticks_for(rounds);
      if (ticks > long_enough) ticks = std::min(ticks, ticks_for(rounds));
      if (ticks > long_enough) return static_cast<double>(rounds) / ticks;
    }
    blocked("no kernel takes any time, so none can be a gate");
  }

  sycl::queue queue_ = make_queue();
  sycl::buffer<int> buffer_{sycl::range<1>{1}};
  int* ended_ = nullptr;
  std::uint64_t rounds_ = 0;
  std::mutex mutex_;  // Guards running_.
  std::optional<sycl::event> running_;
};

inline const bool has_slow_kernel = latch_kinds::offer<slow_kernel>("slow-kernel");

}  // namespace litmus::gates
