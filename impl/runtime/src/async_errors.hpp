#pragma once

#include <sycl/detail/forward.hpp>

#include <exception>

namespace sycl::detail {

// Keeps an error for the queue's handler. With no queue left to take it, it is printed.
void report_error(queue_state* queue, std::exception_ptr error);

// Hands the queue's errors to its handler, or else to its context's, or else ends the program.
void deliver_errors(queue_state& queue);

void print_error(const std::exception_ptr& error);

}  // namespace sycl::detail
