// A user event that has completed, or failed.
#pragma once

#include <litmus/opencl/rig.hpp>
#include <litmus/opencl/set_up.hpp>

namespace litmus::opencl {

inline cl_event& finished_event(rig& cl, cl_int status = CL_COMPLETE) {
  cl_event& event = cl.new_event() = clCreateUserEvent(cl.context, nullptr);
  set_up(clSetUserEventStatus(event, status), "setting the status of a user event");
  return event;
}

}  // namespace litmus::opencl
