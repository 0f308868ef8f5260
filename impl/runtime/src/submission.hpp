#pragma once

#include "command.hpp"

namespace sycl::detail {

// Takes in a command group whose function has returned. It never waits for a dependency.
void schedule(const command_ptr& added);

}  // namespace sycl::detail
