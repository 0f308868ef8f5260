#include "profiling.hpp"

#include <chrono>

#include "personality.hpp"

namespace sycl::detail {
namespace {

// profiling.timebase: one clock for all queues and contexts.
std::uint64_t now() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1);
}

// profiling.no-device-action
bool is_timed(const command& running) { return running.on_device() || choices().times_host_tasks; }

}  // namespace

// profiling.submit-time. profiling.order: the others stay at this time if the command never runs.
void note_submission(command& added) {
  const std::uint64_t submitted = now();
  added.times = {submitted, submitted, submitted};
}

void note_start(command& running) {
  if (running.times && is_timed(running)) running.times->start = now();
}

void note_end(command& finished) {
  if (finished.times && is_timed(finished)) finished.times->end = now();
}

}  // namespace sycl::detail
