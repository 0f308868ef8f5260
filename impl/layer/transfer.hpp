// The driver's commands that carry out a hand-off.
#pragma once

#include "driver.hpp"

namespace layer {

constexpr cl_command_type acquire_command = CL_COMMAND_ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR;
constexpr cl_command_type release_command = CL_COMMAND_RELEASE_EXTERNAL_MEM_OBJECTS_KHR;

// Returns a reference to an event that completes once all the objects have been handed off.
cl_event enqueue_transfers(cl_command_type type, cl_command_queue queue,
                           const std::vector<cl_mem>& objects,
                           const std::vector<cl_event>& wait_list);

}  // namespace layer
