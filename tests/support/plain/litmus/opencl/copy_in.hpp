// Enqueues a copy of some data over all of an object, and returns its event.
#pragma once

#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline cl_event copy_in(rig& cl, cl_command_queue q, cl_mem to, shape form, bytes data,
                        cl_event after = nullptr) {
  cl_mem from = clCreateBuffer(cl.context, CL_MEM_COPY_HOST_PTR, data.size(), &data[0], nullptr);
  cl_event done = nullptr, *list = after ? &after : nullptr;
  const size_t at[3] = {};
  if (form.is_buffer())
    clEnqueueCopyBuffer(q, from, to, 0, 0, data.size(), !!after, list, &done);
  else
    clEnqueueCopyBufferToImage(q, from, to, 0, at, &form.region()[0], !!after, list, &done);
  return clFlush(q), done;
}

}  // namespace litmus::opencl
