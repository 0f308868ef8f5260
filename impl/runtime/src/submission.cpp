#include "submission.hpp"

#include "execution.hpp"
#include "graph.hpp"
#include "personality.hpp"
#include "profiling.hpp"
#include "state.hpp"
#include "storage.hpp"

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

// hostmem.mutex.excludes: each command that can touch the application's memory.
void find_user_mutexes(command& added) {
  for (const requirement& needed : added.requirements) {
    const storage& memory = *needed.memory;
    if (memory.user_mutex != nullptr && (memory.in_place() || added.updates_host)) {
      added.user_mutexes.insert(memory.user_mutex);
    }
  }
}

}  // namespace

void schedule(const command_ptr& added) {
  if (added->queue->is_profiling) note_submission(*added);
  const bool is_idle = !added->work || added->moves_no_bytes;
  if (is_idle && !choices().orders_idle_commands) return complete_at_once(*added);
  find_user_mutexes(*added);
  if (added->on_device()) find_memories(*added);
  graph::submit(added);
}

}  // namespace sycl::detail
