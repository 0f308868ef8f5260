#include <sycl/properties.hpp>
#include <sycl/queue.hpp>

#include "async_errors.hpp"
#include "background.hpp"
#include "execution.hpp"
#include "graph.hpp"
#include "state.hpp"

namespace sycl {
namespace {

using detail::internals;
using detail::queue_state;

// Commands and events share the state too, but errors are delivered when the last handle goes.
std::shared_ptr<queue_state> first_handle() {
  const std::shared_ptr<queue_state> shared(new queue_state, detail::off_device_delete());
  return {shared.get(), [shared](queue_state* state) {
            try {
              detail::deliver_errors(*state);
            } catch (...) {
              detail::print_error(std::current_exception());
            }
          }};
}

std::vector<detail::command_ptr> pending_commands(const queue_state& state) {
  const auto held = detail::graph::lock();
  return {state.pending.begin(), state.pending.end()};
}

}  // namespace

// These came after the last handle had gone, and what the handler refers to may be gone too.
queue_state::~queue_state() {
  for (const std::exception_ptr& error : errors) print_error(error);
}

queue::queue(const property_list& properties) : queue(device(), properties) {}

queue::queue(const async_handler& handler, const property_list& properties)
    : queue(device(), handler, properties) {}

queue::queue(const device& target, const property_list& properties)
    : queue(target, async_handler(), properties) {}

queue::queue(const device& target, const async_handler& handler, const property_list& properties)
    : queue(detail::default_context(target), target, handler, properties) {}

queue::queue(const context& owner, const device& target, const property_list& properties)
    : queue(owner, target, async_handler(), properties) {}

queue::queue(const context& owner, const device& target, const async_handler& handler,
             const property_list& properties)
    : handle(first_handle()) {
  state_->context = internals::state(owner);
  state_->device_index = state_->context->index_of(target);
  state_->handler = handler;
  state_->properties = properties;
  state_->in_order = properties.has_property<property::queue::in_order>();
}

context queue::get_context() const { return internals::make<context>(state_->context); }
device queue::get_device() const { return state_->target(); }
bool queue::is_in_order() const { return state_->in_order; }
const property_list& queue::properties() const { return state_->properties; }

event queue::schedule(handler& group) {
  const detail::command_ptr added = std::move(group.command_);
  event result = internals::make<event>(added, added->queue);
  if (added->on_device()) detail::find_memories(*added);
  detail::graph::submit(added);
  return result;
}

event queue::schedule(handler& group, const dependencies& after) {
  group.depends_on(after.events);
  return schedule(group);
}

void queue::wait() { detail::graph::wait(pending_commands(*state_)); }

void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}

void queue::throw_asynchronous() { detail::deliver_errors(*state_); }

// queue.empty.*: a command is pending from submit() until its effects are visible and its event is
// complete. Both steps happen under the lock, so `true` synchronises as wait() does.
bool queue::khr_empty() const {
  const auto held = detail::graph::lock();
  return state_->pending.empty();
}

// queue.flush.*: starts whatever a wait would start, and does not wait.
void queue::khr_flush() const {
  if (detail::graph::starts_on_demand()) detail::graph::demand(pending_commands(*state_));
}

event queue::memcpy(void* to, const void* from, std::size_t bytes, const dependencies& after) {
  handler group(state_);
  group.memcpy(to, from, bytes);
  return schedule(group, after);
}

event queue::memset(void* to, int value, std::size_t bytes, const dependencies& after) {
  handler group(state_);
  group.memset(to, value, bytes);
  return schedule(group, after);
}

event queue::prefetch(const void* memory, std::size_t bytes, const dependencies& after) {
  handler group(state_);
  group.prefetch(memory, bytes);
  return schedule(group, after);
}

event queue::mem_advise(const void* memory, std::size_t bytes, int advice,
                        const dependencies& after) {
  handler group(state_);
  group.mem_advise(memory, bytes, advice);
  return schedule(group, after);
}

}  // namespace sycl
