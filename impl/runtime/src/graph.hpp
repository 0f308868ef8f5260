#pragma once

#include <exception>
#include <mutex>

#include "command.hpp"

// The process-wide dependency graph. A device command goes to OpenCL once each predecessor is
// complete or is itself there, in the same context; cl_events then keep the order. So nothing in
// OpenCL ever waits for the host, and no held host task or host accessor can stall its threads.
namespace sycl::detail::graph {

// Guards the graph's links, each queue's pending commands and errors, and each access log.
// No user code runs under it.
[[nodiscard]] std::unique_lock<std::mutex> lock();

// Orders the command after its `predecessors` and the conflicting users of its requirements.
void submit(const command_ptr& added);

bool starts_on_demand();

// Where commands start on demand, lets these commands and all that they depend on start.
void demand(std::vector<command_ptr> wanted);

void wait(const command_ptr& awaited);
void wait(const std::vector<command_ptr>& awaited);
void wait_until_granted(const command_ptr& host_access);

// Only for a command whose start is announced.
void wait_until_started(const command_ptr& awaited);
void announce_start(const command& running);

// Starts a command that a backlog had taken in.
void launch(const command_ptr& started);

// Marks the command complete, hands `error` to its queue and starts what was waiting for it.
void complete(const command_ptr& finished, std::exception_ptr error = nullptr);

}  // namespace sycl::detail::graph
