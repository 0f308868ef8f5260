#include <sycl/properties.hpp>
#include <sycl/queue.hpp>

#include "async_errors.hpp"
#include "background.hpp"
#include "graph.hpp"
#include "personality.hpp"
#include "state.hpp"
#include "submission.hpp"

namespace sycl {
namespace {

using detail::internals;
using detail::queue_state;

// submit.queue-destroyed, async.queue.destructor: commands and events share the state too, but
// errors are delivered when the last handle goes.
std::shared_ptr<queue_state> first_handle(const context& owner) {
  std::shared_ptr<queue_state> shared(new queue_state, detail::off_device_delete());
  shared->context = internals::state(owner);
  return {shared.get(), [shared](queue_state* state) mutable {
            try {
              detail::deliver_errors(*state);
            } catch (...) {
              detail::print_error(std::current_exception());
            }
            shared = nullptr;  // A weak pointer to the handle would keep this function alive.
          }};
}

std::vector<detail::command_ptr> pending_commands(const queue_state& state) {
  const auto held = detail::graph::lock();
  return {state.pending.begin(), state.pending.end()};
}

}  // namespace

// What the queue's handler refers to may have gone with the last handle.
// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory.
queue_state::~queue_state() { bequeath_errors(*this); }

queue::queue(const property_list& properties) : queue(device(), properties) {}

queue::queue(const async_handler& handler, const property_list& properties)
    : queue(device(), handler, properties) {}

queue::queue(const device& target, const property_list& properties)
    : queue(target, async_handler(), properties) {}

queue::queue(const device& target, const async_handler& handler, const property_list& properties)
    : queue(target.get_platform().khr_get_default_context(), target, handler, properties) {}

queue::queue(const context& owner, const device& target, const property_list& properties)
    : queue(owner, target, async_handler(), properties) {}

queue::queue(const context& owner, const device& target, const async_handler& handler,
             const property_list& properties)
    : handle(first_handle(owner)) {
  state_->device = internals::state(target);
  state_->device_index = state_->context->index_of(target);
  state_->handler = handler;
  state_->properties = properties;
  state_->in_order = properties.has_property<property::queue::in_order>();
  state_->is_profiling = properties.has_property<property::queue::enable_profiling>();
  if (state_->is_profiling && !target.has(aspect::queue_profiling)) {
    throw exception(errc::feature_not_supported, "The device lacks aspect::queue_profiling");
  }
  detail::join_neighbours(state_);
}

context queue::get_context() const { return internals::make<context>(state_->context); }
device queue::get_device() const { return state_->target(); }
bool queue::is_in_order() const { return state_->in_order; }
const property_list& queue::properties() const { return state_->properties; }

// submit.secondary.optional
queue& queue::this_or(queue& secondary) {
  return detail::choices().uses_secondary_queue ? secondary : *this;
}

event queue::schedule(handler& group) {
  const detail::command_ptr added = std::move(group.command_);
  event result = internals::make<event>(added, added->queue);
  detail::schedule(added);
  return result;
}

event queue::schedule(handler& group, const dependencies& after) {
  group.depends_on(after.events);
  return schedule(group);
}

// wait.queue, async.wait-keeps-errors
void queue::wait() { detail::graph::wait(pending_commands(*state_)); }

void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}

// async.queue.at-least
void queue::throw_asynchronous() {
  detail::deliver_errors(*state_);
  detail::deliver_errors_of_neighbours(*state_);
}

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
