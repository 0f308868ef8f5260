// Proves "waits for" and "does not wait for" by the order of events.
#pragma once

#include <atomic>
#include <exception>
#include <litmus/call_ref.hpp>
#include <litmus/control.hpp>
#include <litmus/gates/host_accessor.hpp>
#include <litmus/latch.hpp>
#include <litmus/verdict.hpp>
#include <memory>
#include <mutex>
#include <string>
#include <sycl/sycl.hpp>
#include <thread>
#include <utility>

namespace litmus {

// Holds work back until it is opened. A thread of its own keeps the lock, so the case may block.
// A gate that nobody opens expires, which makes the case "blocked".
class gate {
 public:
  // Locks a buffer of its own, for hold().
  gate() : gate{make_latch()} {}

  explicit gate(std::unique_ptr<latch> own) : latch_{std::move(own)} {
    close_with([this] { return latch_->lock(); });
  }

  // Keeps what `take_lock` returns, such as a host accessor, for as long as it is closed.
  template <class TakeLock>
  explicit gate(const TakeLock& take_lock) {
    close_with(take_lock);
  }

  ~gate() {
    open();
    if (keeper_.joinable()) keeper_.join();
  }

  // The command of this group cannot start while the gate is closed.
  void hold(sycl::handler& cgh) { latch_->hold(cgh); }

  // For a host task to call: it blocks while the gate is closed.
  auto barrier() const {
    return [open = open_] {
      while (!*open) tick();
    };
  }

  bool is_open() const { return *open_ || (latch_ && latch_->has_run_out()); }

  void open() {
    vouch_for_the_past();
    open_after(0, true);
    // To wait for a slow kernel would use up that of another gate.
    if (keeper_.joinable() && !(latch_ && latch_->runs_out())) keeper_.join();
  }

  // Call it just before something that should block, then check was_waited_for() after it.
  void open_soon() {
    vouch_for_the_past();
    open_after(grace(), true);
  }

  // For the outer of two gates: it opens well within the time that open_soon() gives the inner.
  void open_shortly() { open_after(least_grace() / 4, true); }

  evidence was_waited_for(const std::string& by) const {
    return {is_open(), by + " waits until the gate opens", "it finished with the gate closed"};
  }

  // `call` returns only once the gate has opened.
  evidence blocks(const std::string& what, call_ref<void> call) {
    open_soon();
    call();
    return was_waited_for(what);
  }

  // Waiting on the command makes even a lazy runtime start it, if it is going to.
  evidence holds_back(sycl::event command) {
    return blocks("the command", [&] { command.wait(); });
  }

  // `call` returns while the gate is closed, which it then still is.
  evidence lets_through(const std::string& what, call_ref<void> call) {
    open_after(patience(), true);
    call();
    open_after(lifetime(), false);
    const bool is_closed = !is_open();
    if (has_run_out_early()) throw stop{};
    return {is_closed, what + " finishes with the gate closed", "it waited for the gate to open"};
  }

 private:
  static int lifetime() { return 3 * patience(); }

  template <class TakeLock>
  void close_with(const TakeLock& take_lock) {
    close(&take_lock, [](const void* take, gate& self) {
      [[maybe_unused]] const auto lock = (*static_cast<const TakeLock*>(take))();
      self.answered_ = true;
      while (self.stays_closed()) tick();
      if (self.latch_) self.latch_->wait_out();
      *self.open_ = true;  // Before the lock goes, so whatever waited for it sees an open gate.
    });
  }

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
    return false;
  }

  // Until a case asks for the gate to open, each of its checks takes it to be closed.
  void vouch_for_the_past() {
    if (!was_asked_to_open_.exchange(true)) has_run_out_early();
  }

  bool has_run_out_early() {
    if (!latch_ || !latch_->has_run_out()) return false;
    report("void", "the slow kernel that served as a gate ended too early to prove anything");
    return true;
  }

  std::unique_ptr<latch> latch_;
  std::atomic<bool> was_asked_to_open_{false};
  std::shared_ptr<std::atomic<bool>> open_ = std::make_shared<std::atomic<bool>>(false);
  std::atomic<bool> answered_{false};  // The keeper has the lock, or has set error_.
  std::exception_ptr error_;
  std::mutex mutex_;  // Guards the two members below.
  int ticks_left_ = lifetime();
  bool planned_ = false;
  std::thread keeper_;
};

}  // namespace litmus
