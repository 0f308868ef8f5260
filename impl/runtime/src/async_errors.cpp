#include "async_errors.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "graph.hpp"
#include "personality.hpp"
#include "state.hpp"

namespace sycl::detail {

void report_error(queue_state* queue, std::exception_ptr error) {
  if (queue == nullptr) return print_error(error);
  const auto held = graph::lock();
  queue->errors.push_back(std::move(error));
}

// async.once, async.handler.priority, async.handler.default
void deliver_errors(queue_state& queue) {
  std::vector<std::exception_ptr> errors;
  {
    const auto held = graph::lock();
    errors.swap(queue.errors);
    for (auto& left : std::exchange(queue.context->errors, {})) errors.push_back(std::move(left));
  }
  if (errors.empty()) return;
  if (const async_handler& handler = queue.handler ? queue.handler : queue.context->handler) {
    return handler(internals::make<exception_list>(std::move(errors)));
  }
  for (const std::exception_ptr& error : errors) print_error(error);
  std::terminate();
}

void join_neighbours(const std::shared_ptr<queue_state>& handle) {
  if (!choices().delivers_other_errors) return;
  const auto held = graph::lock();
  auto& queues = handle->context->queues;
  const auto is_gone = [](const std::weak_ptr<queue_state>& each) { return each.expired(); };
  queues.erase(std::remove_if(queues.begin(), queues.end(), is_gone), queues.end());
  queues.push_back(handle);
}

// async.queue.extra, async.event.distant: each goes to the handler of the queue where it arose.
void deliver_errors_of_neighbours(const queue_state& queue) {
  if (!choices().delivers_other_errors) return;
  auto held = graph::lock();
  const auto queues = queue.context->queues;
  held.unlock();
  for (const std::weak_ptr<queue_state>& each : queues) {
    if (const auto neighbour = each.lock()) deliver_errors(*neighbour);
  }
}

void bequeath_errors(const queue_state& gone) {
  for (const std::exception_ptr& error : gone.errors) {
    if (gone.context->handler) {
      const auto held = graph::lock();
      gone.context->errors.push_back(error);
    } else {
      print_error(error);
    }
  }
}

void print_error(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    std::fprintf(stderr, "Unhandled asynchronous SYCL error: %s\n", known.what());
  } catch (...) {
    std::fputs("Unhandled asynchronous SYCL error of unknown type\n", stderr);
  }
}

}  // namespace sycl::detail
