// The contents of an object, as a command sees them.
#pragma once

#include <litmus/opencl/outside.hpp>

namespace litmus::opencl {

inline bytes read_object(cl_command_queue q, cl_mem from, shape form, cl_event after = nullptr) {
  bytes seen(form.size());
  size_t at[3] = {};
  if (after) clWaitForEvents(1, &after);
  form.is_buffer()
      ? clEnqueueReadBuffer(q, from, CL_TRUE, 0, seen.size(), &seen[0], 0, nullptr, nullptr)
      : clEnqueueReadImage(q, from, 1, at, &form.region()[0], 0, 0, &seen[0], 0, nullptr, nullptr);
  return seen;
}

}  // namespace litmus::opencl
