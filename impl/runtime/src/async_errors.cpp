#include "async_errors.hpp"

#include <cstdio>

#include "graph.hpp"
#include "state.hpp"

namespace sycl::detail {

void report_error(queue_state* queue, std::exception_ptr error) {
  if (queue == nullptr) return print_error(error);
  const auto held = graph::lock();
  queue->errors.push_back(std::move(error));
}

void deliver_errors(queue_state& queue) {
  std::vector<std::exception_ptr> errors;
  {
    const auto held = graph::lock();
    errors.swap(queue.errors);
  }
  if (errors.empty()) return;
  if (const async_handler& handler = queue.handler ? queue.handler : queue.context->handler) {
    return handler(internals::make<exception_list>(std::move(errors)));
  }
  for (const std::exception_ptr& error : errors) print_error(error);
  std::terminate();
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
