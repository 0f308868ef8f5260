// The execution status of an event.
#pragma once

#include <litmus/opencl.hpp>

namespace litmus::opencl {

inline cl_int status_of(cl_event event, cl_int status = CL_QUEUED) {
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  return status;
}

}  // namespace litmus::opencl
