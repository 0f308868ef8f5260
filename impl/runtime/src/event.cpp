#include <sycl/event.hpp>

#include "async_errors.hpp"
#include "graph.hpp"
#include "personality.hpp"
#include "state.hpp"

namespace sycl {
namespace {

// profiling.not-enabled
const detail::timestamps& times_of(const detail::command& asked) {
  if (asked.times) return *asked.times;
  throw exception(errc::invalid, "The event's queue does not have the property enable_profiling");
}

}  // namespace

// event.default
event::event() : handle(std::make_shared<detail::command>()) {
  state_->status = info::event_command_status::complete;
}

event::event(std::shared_ptr<detail::command> command, std::shared_ptr<detail::queue_state> queue)
    : handle(std::move(command)), queue_(std::move(queue)) {}

backend event::get_backend() const noexcept {
  return queue_ ? queue_->device->platform->kind : backend::opencl;
}

// event.wait-list.direct, event.wait-list.optional: a completed event may be gone.
std::vector<event> event::get_wait_list() const {
  const bool is_short = detail::choices().shortens_wait_lists;
  if (is_short && queue_ && queue_->in_order) return {};
  std::vector<event> direct;
  for (const detail::named_dependency& named : state_->dependencies) {
    detail::command_ptr awaited = named.awaited.lock();
    if (!awaited || (is_short && awaited->complete())) continue;
    direct.push_back(event(std::move(awaited), named.queue.lock()));
  }
  return direct;
}

void event::wait() const { detail::graph::wait(state_); }

void event::wait_and_throw() const { wait_and_throw({*this}); }

void event::wait(const std::vector<event>& events) {
  std::vector<detail::command_ptr> commands;
  commands.reserve(events.size());
  for (const event& awaited : events) commands.push_back(awaited.state_);
  detail::graph::wait(commands);
}

// async.event.own-queue, async.event.dependencies
void event::wait_and_throw(const std::vector<event>& events) {
  wait(events);
  for (const event& awaited : events) {
    if (awaited.queue_) detail::deliver_errors(*awaited.queue_);
    for (const detail::named_dependency& named : awaited.state_->dependencies) {
      if (const auto queue = named.queue.lock()) detail::deliver_errors(*queue);
    }
    if (awaited.queue_) detail::deliver_errors_of_neighbours(*awaited.queue_);
  }
}

// event.status.*
info::event_command_status event::query(info::event::command_execution_status) const {
  const info::event_command_status status = state_->status;
  if (status == info::event_command_status::running && !detail::choices().reports_running) {
    return info::event_command_status::submitted;
  }
  return status;
}

std::uint64_t event::timestamp(info::event_profiling::command_submit) const {
  return times_of(*state_).submit;
}

// profiling.blocks
std::uint64_t event::timestamp(info::event_profiling::command_start) const {
  const detail::timestamps& times = times_of(*state_);
  detail::graph::wait_until_started(state_);
  return times.start;
}

std::uint64_t event::timestamp(info::event_profiling::command_end) const {
  const detail::timestamps& times = times_of(*state_);
  wait();
  return times.end;
}

}  // namespace sycl
