// The contents of an object, as a command sees them.
#pragma once

#include <litmus/opencl/outside.hpp>

namespace litmus::opencl {

inline bytes read_object(cl_command_queue q, cl_mem object, shape form, cl_event after = nullptr) {
  bytes seen(form.size());
  const size_t origin[3] = {};
  if (after) clEnqueueBarrierWithWaitList(q, 1, &after, nullptr);
  if (form.is_buffer())
    clEnqueueReadBuffer(q, object, CL_TRUE, 0, seen.size(), &seen[0], 0, 0, 0);
  else
    clEnqueueReadImage(q, object, CL_TRUE, origin, &form.region()[0], 0, 0, &seen[0], 0, 0, 0);
  return seen;
}

}  // namespace litmus::opencl
