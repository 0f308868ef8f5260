#pragma once

#include "command.hpp"

// Running one command whose turn has come. Either way, it ends in graph::complete().
namespace sycl::detail {

// Called at submission, so that an OpenCL error is thrown from there.
void find_memories(command& added);

std::shared_ptr<opencl::event> enqueue_on_device(command& started);
void run_on_host(const command_ptr& started);

// Drops the command's function object and its hold on buffer storage.
void release_resources(command& finished);

// A host task's captures are destroyed just before it counts as complete. If one is the last
// handle of a buffer, its destructor would wait for that very task, so every wait calls this first.
void complete_finished_host_task();

}  // namespace sycl::detail
