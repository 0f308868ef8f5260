// Proves "waits for" and "does not wait for" by the order of events.
#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <litmus/control.hpp>
#include <litmus/verdict.hpp>
#include <memory>
#include <mutex>
#include <string>
#include <sycl/sycl.hpp>
#include <thread>

namespace litmus {

// Holds work back until it is opened. A thread of its own keeps the lock, so the case may block.
// A gate that nobody opens expires, which makes the case "blocked".
class gate {
 public:
  // Locks a buffer of its own, for hold().
  gate() : gate{[this] { return sycl::host_accessor<int, 1>{latch_}; }} {}

  // Keeps what `take_lock` returns, such as a host accessor, for as long as it is closed.
  template <class TakeLock>
  explicit gate(const TakeLock& take_lock) {
    close([&] { return std::shared_ptr<void>{new auto(take_lock())}; });
  }

  ~gate() { open(); }

  // The command of this group cannot start while the gate is closed.
  void hold(sycl::handler& cgh) {
    [[maybe_unused]] const sycl::accessor<int, 1, sycl::access_mode::read> requirement{latch_, cgh};
  }

  // For a host task to call: it blocks while the gate is closed.
  auto barrier() const {
    return [open = open_] {
      while (!*open) tick();
    };
  }

  bool is_open() const { return *open_; }

  void open() {
    open_after(0, true);
    if (keeper_.joinable()) keeper_.join();
  }

  // Call it just before something that should block, then check was_waited_for() after it.
  void open_soon() { open_after(grace(), true); }

  evidence was_waited_for(const std::string& by) const {
    return {is_open(), by + " waits until the gate opens", "it finished with the gate closed"};
  }

  // `call` returns only once the gate has opened.
  template <class Call>
  evidence blocks(const std::string& what, const Call& call) {
    open_soon();
    call();
    return was_waited_for(what);
  }

  // Waiting on the command makes even a lazy runtime start it, if it is going to.
  evidence holds_back(sycl::event command) {
    return blocks("the command", [&] { command.wait(); });
  }

  // `call` returns while the gate is closed, which it then still is.
  template <class Call>
  evidence lets_through(const std::string& what, const Call& call) {
    open_after(patience(), true);
    call();
    open_after(lifetime(), false);
    return {!is_open(), what + " finishes with the gate closed", "it waited for the gate to open"};
  }

 private:
  static int lifetime() { return 3 * patience(); }

  void close(const std::function<std::shared_ptr<void>()>& take_lock) {
    std::atomic<bool> answered{false};
    std::exception_ptr error;
    keeper_ = std::thread{[&] {
      std::shared_ptr<void> lock;
      try {
        lock = take_lock();
      } catch (...) {
        error = std::current_exception();
      }
      answered = true;
      while (stays_closed()) tick();
    }};
    while (!answered) tick();
    if (!error) return;
    open();
    std::rethrow_exception(error);
  }

  void open_after(int ticks, bool planned) {
    const std::lock_guard<std::mutex> lock{mutex_};
    ticks_left_ = ticks;
    planned_ = planned;
  }

  bool stays_closed() {
    const std::lock_guard<std::mutex> lock{mutex_};
    if (ticks_left_-- > 0) return true;
    if (!planned_) report("blocked", "a gate expired: a call before the check did not return");
    *open_ = true;  // Before the lock goes, so whatever waited for it sees an open gate.
    return false;
  }

  sycl::buffer<int, 1> latch_{sycl::range<1>{1}};
  std::shared_ptr<std::atomic<bool>> open_ = std::make_shared<std::atomic<bool>>(false);
  std::mutex mutex_;  // Guards the two members below.
  int ticks_left_ = lifetime();
  bool planned_ = false;
  std::thread keeper_;
};

}  // namespace litmus
