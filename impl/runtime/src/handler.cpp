#include <sycl/handler.hpp>

#include "accessor_state.hpp"
#include "async_errors.hpp"
#include "personality.hpp"
#include "state.hpp"
#include "submission.hpp"

namespace sycl {
namespace {

using detail::command;
using detail::internals;

// subbuffer.misaligned
void check_usable(const detail::accessor_state& needed, const detail::queue_state& queue) {
  if (needed.memory->bound_context && needed.memory->bound_context != queue.context) {
    throw exception(errc::invalid, "The buffer is bound to another context");
  }
  if (needed.buffer_bytes.begin % (detail::facts_of(queue.target()).base_alignment_bits / 8) != 0) {
    throw exception(errc::invalid, "The sub-buffer's origin is not aligned to mem_base_addr_align");
  }
}

// access.multi.two-writers
void check_one_writing_target(const detail::accessor_state& writer, const command& group) {
  for (const detail::requirement& other : group.requirements) {
    const bool overlaps = other.memory == writer.memory &&
                          other.bytes.begin < writer.buffer_bytes.end &&
                          writer.buffer_bytes.begin < other.bytes.end;
    if (overlaps && other.writes && other.where != writer.where) {
      throw exception(errc::invalid, "A command group can write a buffer through one target only");
    }
  }
}

}  // namespace

handler::handler(const std::shared_ptr<detail::queue_state>& queue)
    : command_(std::make_shared<command>()) {
  command_->queue = queue->shared_from_this();
  command_->context = queue->context.get();
}

// The command is still here only if an exception has left the command group function.
// NOLINTNEXTLINE(bugprone-exception-escape): choices() throws on its first call or never.
handler::~handler() {
  if (!command_ || !command_->work || !detail::choices().runs_interrupted_groups) return;
  try {
    detail::schedule(command_);
  } catch (...) {
    detail::print_error(std::current_exception());
  }
}

// placeholder.bind.require, placeholder.bind.reuse, accessor.empty.require-placeholder.
// accessor.empty.default-require, placeholder.bind.redundant: any other accessor is ignored.
void handler::require(const core& needed) {
  if (!needed.needs_binding()) return;
  add_requirement(needed);
  needed.state()->was_required = true;
}

// accessor.empty.zero-range-depends: the requirement is the whole buffer, whatever the range.
// placeholder.bind.redundant: a repeated one does no harm, as no command waits for itself.
void handler::add_requirement(const core& needed) {
  const detail::accessor_state& state = *needed.state();
  check_usable(state, *command_->queue);
  if (needed.writes()) check_one_writing_target(state, *command_);
  command_->requirements.push_back({state.memory, state.buffer_bytes, needed.writes()});
  command_->requirements.back().discarded = state.discarded;
  command_->requirements.back().where = state.where;
}

// order.event.*, event.wait-list.direct, async.event.dependencies
void handler::depends_on(event earlier) {
  command_->predecessors.push_back(internals::state(earlier));
  if (earlier.queue_) command_->dependencies.push_back({earlier.state_, earlier.queue_});
}

void handler::depends_on(const std::vector<event>& earlier) {
  for (const event& one : earlier) depends_on(one);
}

// Copying a kernel that has captured a local accessor makes this grow.
long handler::local_accessor_copies() const {
  long copies = 0;
  for (const auto& local : local_accessors_) copies += local.use_count();
  return copies;
}

// launch.nd-range.zero, launch.nd-range.indivisible
void handler::check_nd_range(const range<3>& global, const range<3>& local) const {
  if (global.size() == 0) return;
  if (local.size() == 0 || global % local != range<3>()) {
    throw exception(errc::nd_range, "The local range does not divide the global range");
  }
  if (local.size() > detail::facts_of(command_->queue->target()).max_work_group_size) {
    throw exception(errc::nd_range, "The local range is larger than max_work_group_size");
  }
}

// submit.one-command
void handler::set_action(detail::action* work) {
  std::unique_ptr<detail::action> owned(work);
  if (command_->work) throw exception(errc::invalid, "A command group can have only one command");
  command_->work = std::move(owned);
}

void handler::set_basic_kernel(detail::action* work, long local_accessor_copies_before) {
  set_action(work);
  if (local_accessor_copies() > local_accessor_copies_before) {
    command_->work.reset();
    throw exception(errc::kernel_argument, "A local accessor needs an ND-range kernel");
  }
}

void handler::set_host_task(detail::action* work) {
  set_action(work);
  command_->type = command::kind::host_task;
}

}  // namespace sycl
