// The gates of a random program.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <litmus/control.hpp>
#include <litmus/gates/host_accessor.hpp>
#include <litmus/latch.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <sycl/sycl.hpp>
#include <thread>
#include <utility>

namespace litmus::explore {

// Numbered gates that hold commands back. While the program is blocked they open by themselves,
// one at a time, so it cannot deadlock and the gates that are still closed show what it waited for.
class gate_set {
 public:
  explicit gate_set(int grace_ticks) : grace_{grace_ticks} {}
  ~gate_set() { open_all(); }

  // A gate for hold() and barrier().
  void close(int number, bool opens_first = false) {
    gates_[number].own = make_latch();
    keep(number, gates_[number].own->lock(), opens_first);
  }

  // A gate that keeps a copy of this host accessor.
  template <class HostAccessor>
  void close_with(int number, const HostAccessor& accessor, bool opens_first = false) {
    keep(number, std::make_shared<HostAccessor>(accessor), opens_first);
  }

  // The command of this group cannot start while the gate is closed.
  void hold(int number, sycl::handler& cgh) {
    if (const auto& own = gates_.at(number).own) own->hold(cgh);
  }

  // A running host task can wait on this.
  std::shared_future<void> barrier(int number) const { return gates_.at(number).opened; }

  void open(int number) {
    {
      const std::lock_guard<std::mutex> lock{mutex_};
      closed_.erase(std::remove(closed_.begin(), closed_.end(), number), closed_.end());
    }
    changed_.notify_all();
    if (std::thread& keeper = gates_.at(number).keeper; keeper.joinable()) keeper.join();
  }

  void open_all() {
    next_call_may_block();
    for (const auto& each : gates_) open(each.first);
  }

  void next_call_may_block() { open_every(grace_); }
  void next_call_should_return() { open_every(patience_); }

  // Whether a gate has opened by itself since either of those two.
  bool stalled() const {
    const std::lock_guard<std::mutex> lock{mutex_};
    return stalled_;
  }

  std::deque<int> closed() const {
    const std::lock_guard<std::mutex> lock{mutex_};
    return closed_;
  }

  bool is_open(int number) const {
    const std::deque<int> numbers = closed();
    return std::count(numbers.begin(), numbers.end(), number) == 0;
  }

  // Time for something that needs every gate open.
  int ticks_for_all() const { return patience_ + 2 * grace_ * static_cast<int>(gates_.size()); }

 private:
  struct entry {
    std::unique_ptr<latch> own;
    std::promise<void> opening;
    std::shared_future<void> opened = opening.get_future().share();
    std::thread keeper;
  };

  void keep(int number, std::shared_ptr<void> kept, bool opens_first) {
    const std::lock_guard<std::mutex> lock{mutex_};
    closed_.insert(opens_first ? closed_.begin() : closed_.end(), number);
    entry& added = gates_[number];
    added.keeper = std::thread{[this, number, &added, kept = std::move(kept)]() mutable {
      stay_closed(number);
      added.opening.set_value();  // Whatever waited for the gate now sees it open.
      kept.reset();
    }};
  }

  void open_every(int ticks) {
    const std::lock_guard<std::mutex> lock{mutex_};
    interval_ = ticks_left_ = ticks;
    stalled_ = false;
  }

  void stay_closed(int number) {
    std::unique_lock<std::mutex> lock{mutex_};
    const auto opened = [&] { return std::count(closed_.begin(), closed_.end(), number) == 0; };
    while (!changed_.wait_for(lock, std::chrono::milliseconds{1}, opened)) {
      if (closed_.front() != number || --ticks_left_ > 0) continue;
      closed_.pop_front();
      ticks_left_ = interval_;
      stalled_ = true;
      return;
    }
  }

  const int grace_;
  const int patience_ = patience();
  std::map<int, entry> gates_;
  std::condition_variable changed_;
  mutable std::mutex mutex_;  // Guards the members below.
  std::deque<int> closed_;    // In the order in which they open by themselves.
  int interval_ = patience_;
  int ticks_left_ = patience_;
  bool stalled_ = false;
};

}  // namespace litmus::explore
