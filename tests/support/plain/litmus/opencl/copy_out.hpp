// Enqueues a copy of all of an object to a new buffer.
#pragma once

#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline cl_mem copy_out(rig& cl, cl_command_queue q, cl_mem object, shape form) {
  cl_mem copy = clCreateBuffer(cl.context, CL_MEM_READ_WRITE, form.size(), nullptr, nullptr);
  const size_t origin[3] = {};
  if (form.is_buffer())
    clEnqueueCopyBuffer(q, object, copy, 0, 0, form.size(), 0, 0, 0);
  else
    clEnqueueCopyImageToBuffer(q, object, copy, origin, &form.region()[0], 0, 0, 0, 0);
  return copy;
}

}  // namespace litmus::opencl
