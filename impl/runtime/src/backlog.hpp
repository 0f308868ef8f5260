#pragma once

#include "command.hpp"

namespace sycl::detail {

// Takes in commands that could start now, and launches them in its own time and order.
class command_backlog {
 public:
  virtual ~command_backlog() = default;
  virtual void add(const command_ptr& ready) = 0;
};

// Null unless the personality shuffles or serialises commands, or moves data for them.
command_backlog* backlog();

}  // namespace sycl::detail
