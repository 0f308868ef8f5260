// The plain twin of gate_set.
#pragma once

#include <algorithm>
#include <future>
#include <list>
#include <litmus/control.hpp>
#include <map>
#include <mutex>
#include <sycl/sycl.hpp>

namespace litmus::explore {

struct gate_set {  // While the program is blocked, its gates open by themselves, one by one.
  std::map<int, sycl::buffer<int>> latches;
  std::list<std::pair<int, std::shared_ptr<void>>> closed;  // Each keeps a host accessor.
  std::mutex mutex;
  std::atomic<int> interval{4000}, left{4000}, grace_ms, opened_unasked{0};
  std::future<void> clock = std::async(std::launch::async, [this] {
    for (; interval > 0; tick()) {
      std::lock_guard lock{mutex};
      if (!closed.empty() && --left < 0) left = +interval, ++opened_unasked, closed.pop_front();
    }
  });
  explicit gate_set(int ms) : grace_ms{ms} {}
  ~gate_set() { open_all(), interval = 0; }
  template <class Lock> void close_with(int n, Lock held, bool first = false) {
    std::lock_guard lock{mutex};
    closed.emplace(first ? closed.begin() : closed.end(), n, std::make_shared<Lock>(held));
  }
  void close(int n, bool first = false) {
    close_with(n, sycl::host_accessor{latches.emplace(n, sycl::range<1>{1}).first->second}, first);
  }
  bool is_open(int n) {
    std::lock_guard lock{mutex};
    return std::none_of(closed.begin(), closed.end(), [n](auto& each) { return each.first == n; });
  }
  void hold(int n, sycl::handler& cgh) {
    if (latches.count(n)) sycl::accessor{latches.at(n), cgh, sycl::read_only};
  }
  auto barrier(int n) {
    return std::async([this, n] {
             while (!is_open(n)) tick();
           })
        .share();
  }
  void open(int n) {
    std::lock_guard{mutex}, closed.remove_if([n](auto& e) { return e.first == n; });
  }
  void open_all() { std::lock_guard{mutex}, closed.clear(); }
  void next_call_may_block() { left = interval = +grace_ms, opened_unasked = 0; }
  void next_call_should_return() { left = interval = 4000, opened_unasked = 0; }
  bool stalled() const { return opened_unasked > 0; }
  int ticks_for_all() const { return 10000; }
};

}  // namespace litmus::explore
