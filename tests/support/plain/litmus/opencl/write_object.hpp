// Overwrites an object with a fresh pattern, which it returns once the command has finished.
#pragma once

#include <litmus/opencl/outside.hpp>

namespace litmus::opencl {

inline bytes write_object(cl_command_queue q, cl_mem to, shape form) {
  bytes data = fresh_pattern(form.size());
  size_t at[3] = {};
  form.is_buffer()
      ? clEnqueueWriteBuffer(q, to, CL_TRUE, 0, data.size(), &data[0], 0, nullptr, nullptr)
      : clEnqueueWriteImage(q, to, 1, at, &form.region()[0], 0, 0, &data[0], 0, nullptr, nullptr);
  return clFinish(q), data;
}

}  // namespace litmus::opencl
