#include <sycl/event.hpp>

#include "async_errors.hpp"
#include "graph.hpp"

namespace sycl {

event::event() : handle(std::make_shared<detail::command>()) {
  state_->status = info::event_command_status::complete;
}

event::event(std::shared_ptr<detail::command> command, std::shared_ptr<detail::queue_state> queue)
    : handle(std::move(command)), queue_(std::move(queue)) {}

void event::wait() const { detail::graph::wait(state_); }

void event::wait_and_throw() const { wait_and_throw({*this}); }

void event::wait(const std::vector<event>& events) {
  std::vector<detail::command_ptr> commands;
  commands.reserve(events.size());
  for (const event& awaited : events) commands.push_back(awaited.state_);
  detail::graph::wait(commands);
}

void event::wait_and_throw(const std::vector<event>& events) {
  wait(events);
  for (const event& awaited : events) {
    if (awaited.queue_) detail::deliver_errors(*awaited.queue_);
  }
}

info::event_command_status event::query(info::event::command_execution_status) const {
  return state_->status;
}

}  // namespace sycl
