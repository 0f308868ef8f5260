#include "backlog.hpp"

#include <cstdlib>
#include <deque>
#include <thread>
#include <utility>

#include "background.hpp"
#include "execution.hpp"
#include "graph.hpp"
#include "migration.hpp"
#include "personality.hpp"

namespace sycl::detail {
namespace {

// One background job at a time calls step() until no command is left.
class drained_backlog : public command_backlog {
 public:
  void add(const command_ptr& ready) override {
    const std::lock_guard lock(mutex_);
    commands_.push_back(ready);
    if (std::exchange(draining_, true)) return;
    run_in_background([this] {
      while (const std::size_t waiting = count_or_stop()) step(waiting);
    });
  }

 protected:
  virtual void step(std::size_t waiting) = 0;

  command_ptr take(std::size_t position) {
    const std::lock_guard lock(mutex_);
    std::swap(commands_.front(), commands_[position % commands_.size()]);
    command_ptr taken = std::move(commands_.front());
    commands_.pop_front();
    return taken;
  }

 private:
  std::size_t count_or_stop() {
    const std::lock_guard lock(mutex_);
    draining_ = !commands_.empty();
    return commands_.size();
  }

  std::mutex mutex_;  // Guards the two members below.
  std::deque<command_ptr> commands_;
  bool draining_ = false;
};

class serial_backlog final : public drained_backlog {
  void step(std::size_t) override {
    const command_ptr oldest = take(0);
    graph::launch(oldest);
    graph::wait(oldest);
  }
};

class shuffled_backlog final : public drained_backlog {
  static constexpr std::size_t longest_delay_us = 2000;

  // The delay lets other commands arrive and overtake; a long backlog has enough of them.
  void step(std::size_t waiting) override {
    std::this_thread::sleep_for(std::chrono::microseconds(random() % longest_delay_us / waiting));
    graph::launch(take(random()));
  }
  std::size_t random() { return nrand48(generator_); }

  unsigned short generator_[3] = {static_cast<unsigned short>(choices().seed >> 32),
                                  static_cast<unsigned short>(choices().seed >> 16),
                                  static_cast<unsigned short>(choices().seed)};
};

// Transfers block, so each command has them made in the background: neither submit() nor one of
// OpenCL's threads waits for them. If one fails, so does the command.
class migrating_backlog final : public command_backlog {
  void add(const command_ptr& ready) override {
    run_in_background([ready] {
      try {
        migrate(*ready);
      } catch (...) {
        release_resources(*ready);
        return graph::complete(ready, std::current_exception());
      }
      graph::launch(ready);
    });
  }
};

command_backlog* make_backlog() {
  if (choices().keeps_replicas) return new migrating_backlog;
  if (choices().start == start_order::shuffled) return new shuffled_backlog;
  if (choices().start == start_order::one_at_a_time) return new serial_backlog;
  return nullptr;
}

}  // namespace

command_backlog* backlog() {
  static command_backlog* const chosen = make_backlog();  // Its job may outlive main().
  return chosen;
}

}  // namespace sycl::detail
