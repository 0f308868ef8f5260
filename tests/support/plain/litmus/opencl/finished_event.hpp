// A user event that has completed, or failed.
#pragma once

#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline cl_event& finished_event(rig& cl, cl_int status = CL_COMPLETE) {
  cl_event& event = cl.new_event() = clCreateUserEvent(cl.context, nullptr);
  return clSetUserEventStatus(event, status), event;
}

}  // namespace litmus::opencl
