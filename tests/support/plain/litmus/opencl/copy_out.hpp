// Enqueues a copy of all of an object to a new buffer.
#pragma once

#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline cl_mem copy_out(rig& cl, cl_command_queue q, cl_mem from, shape form) {
  cl_mem to = clCreateBuffer(cl.context, CL_MEM_READ_WRITE, form.size(), nullptr, nullptr);
  size_t at[3] = {};
  if (form.is_buffer())
    return clEnqueueCopyBuffer(q, from, to, 0, 0, form.size(), 0, nullptr, nullptr), to;
  return clEnqueueCopyImageToBuffer(q, from, to, at, &form.region()[0], 0, 0, nullptr, nullptr), to;
}

}  // namespace litmus::opencl
