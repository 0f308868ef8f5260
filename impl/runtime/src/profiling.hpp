#pragma once

#include "command.hpp"

// The timestamps of a command on a profiling queue.
namespace sycl::detail {

void note_submission(command& added);

// These do nothing to other commands.
void note_start(command& running);
void note_end(command& finished);

}  // namespace sycl::detail
