// Overwrites an object with a fresh pattern, which it returns once the command has finished.
#pragma once

#include <litmus/opencl/outside.hpp>

namespace litmus::opencl {

inline bytes write_object(cl_command_queue q, cl_mem object, shape form) {
  bytes data = fresh_pattern(form.size());
  const size_t origin[3] = {};
  if (form.is_buffer())
    clEnqueueWriteBuffer(q, object, CL_TRUE, 0, data.size(), &data[0], 0, 0, 0);
  else
    clEnqueueWriteImage(q, object, CL_TRUE, origin, &form.region()[0], 0, 0, &data[0], 0, 0, 0);
  return clFinish(q), data;
}

}  // namespace litmus::opencl
