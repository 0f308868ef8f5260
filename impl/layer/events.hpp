// Gives the events of hand-offs, which are the driver's own, their proper command type.
#pragma once

#include "driver.hpp"

namespace layer {

// The label lasts while the application holds a reference to the event.
void label_event(cl_event event, cl_command_type type);

clGetEventInfo_t get_event_info;
clRetainEvent_t retain_event;
clReleaseEvent_t release_event;

}  // namespace layer
