#include "submission.hpp"

#include "execution.hpp"
#include "graph.hpp"
#include "personality.hpp"
#include "profiling.hpp"
#include "state.hpp"

namespace sycl::detail {
namespace {

// submit.no-command-ordering, order.zero-size: as it is never in the graph, it cuts no order.
void complete_at_once(command& idle) {
  release_resources(idle);
  idle.predecessors.clear();
  idle.dependencies.clear();
  idle.queue = nullptr;
  idle.status = info::event_command_status::complete;
}

}  // namespace

void schedule(const command_ptr& added) {
  if (added->queue->is_profiling) note_submission(*added);
  const bool is_idle = !added->work || added->moves_no_bytes;
  if (is_idle && !choices().orders_idle_commands) return complete_at_once(*added);
  if (added->on_device()) find_memories(*added);
  graph::submit(added);
}

}  // namespace sycl::detail
