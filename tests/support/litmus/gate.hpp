// Proves "waits for" and "does not wait for" by the order of events.
#pragma once

#include <atomic>
#include <exception>
#include <litmus/control.hpp>
#include <litmus/verdict.hpp>
#include <memory>
#include <mutex>
#include <string>
#include <sycl/sycl.hpp>
#include <thread>

namespace litmus {

// A buffer that no command can read while the result of lock() lives.
class host_accessor_latch {
 public:
  sycl::host_accessor<int> lock() { return sycl::host_accessor<int>{buffer_}; }
  sycl::buffer<int>& buffer() { return buffer_; }

 private:
  sycl::buffer<int> buffer_{sycl::range<1>{1}};
};

// A header of litmus/gates/, included first, has a better match for another kind of latch.
inline host_accessor_latch choose_latch(long /*fallback*/) { return {}; }

inline void require_reading(sycl::buffer<int>& buffer, sycl::handler& cgh) {
  [[maybe_unused]] const sycl::accessor<int, 1, sycl::access_mode::read> requirement{buffer, cgh};
}

// Holds work back until it is opened. A thread of its own keeps the lock, so the case may block.
// A gate that nobody opens expires, which makes the case "blocked".
class gate {
 public:
  // Locks a buffer of its own, for hold().
  gate() : gate{[this] { return latch_.lock(); }} {}

  // Keeps what `take_lock` returns, such as a host accessor, for as long as it is closed.
  template <class TakeLock>
  explicit gate(const TakeLock& take_lock) {
    close(&take_lock, [](const void* take, gate& self) {
      [[maybe_unused]] const auto lock = (*static_cast<const TakeLock*>(take))();
      self.answered_ = true;
      while (self.stays_closed()) tick();
    });
  }

  ~gate() { open(); }

  // The command of this group cannot start while the gate is closed.
  void hold(sycl::handler& cgh) { require_reading(latch_.buffer(), cgh); }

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

  // Plain pointers, because a std::function for each case's lambda is slow to compile.
  void close(const void* take_lock, void (*keep_lock)(const void*, gate&)) {
    keeper_ = std::thread{[this, take_lock, keep_lock] {
      try {
        keep_lock(take_lock, *this);
      } catch (...) {
        error_ = std::current_exception();
        answered_ = true;
      }
    }};
    while (!answered_) tick();
    if (!error_) return;
    keeper_.join();
    std::rethrow_exception(error_);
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

  decltype(choose_latch(0)) latch_;
  std::shared_ptr<std::atomic<bool>> open_ = std::make_shared<std::atomic<bool>>(false);
  std::atomic<bool> answered_{false};  // The keeper has the lock, or has set error_.
  std::exception_ptr error_;
  std::mutex mutex_;  // Guards the two members below.
  int ticks_left_ = lifetime();
  bool planned_ = false;
  std::thread keeper_;
};

}  // namespace litmus
