#pragma once

#include <sycl/detail/forward.hpp>

#include <exception>
#include <memory>

namespace sycl::detail {

// Keeps an error for the queue's handler. With no queue left to take it, it is printed.
void report_error(queue_state* queue, std::exception_ptr error);

// Hands the queue's errors to its handler, or else to its context's, or else ends the program.
void deliver_errors(queue_state& queue);

// These do nothing unless the personality lets a queue deliver the errors of its whole context.
void join_neighbours(const std::shared_ptr<queue_state>& handle);
void deliver_errors_of_neighbours(const queue_state& queue);

// For errors that came after the queue's last handle had gone. Its context keeps them, if that has
// a handler, for the next of its queues that delivers.
void bequeath_errors(const queue_state& gone);

void print_error(const std::exception_ptr& error);

}  // namespace sycl::detail
