#pragma once

#include "command.hpp"

namespace sycl::detail {

// The commands that a later user of one buffer may have to wait for. Guarded by the graph's lock.
class access_log {
 public:
  // Adds the earlier users that conflict with `needed` to the user's predecessors.
  void record(const command_ptr& user, const requirement& needed);

  // Once these are complete, so is every command that has used the bytes.
  std::vector<command_ptr> commands_using(byte_range bytes) const;

  std::shared_ptr<queue_state> last_queue() const { return last_queue_.lock(); }

 private:
  struct use {
    command_ptr user;
    byte_range bytes;
  };

  static void order_after(std::vector<use>& earlier, const command_ptr& user,
                          const requirement& needed);
  void add_reader(use reader);

  std::vector<use> writers_;
  std::vector<use> readers_;
  std::size_t readers_after_pruning_ = 0;
  std::weak_ptr<queue_state> last_queue_;
};

}  // namespace sycl::detail
