// Enqueues a copy of some data over all of an object, and returns its event.
#pragma once

#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline auto copy_in(rig& cl, cl_command_queue q, cl_mem to, shape s, bytes data,
                    cl_event e = nullptr) {
  cl_mem from = clCreateBuffer(cl.context, CL_MEM_COPY_HOST_PTR, data.size(), &data[0], nullptr);
  cl_event done = nullptr, *after = e ? &e : nullptr;
  size_t at[3] = {};
  s.is_buffer() ? clEnqueueCopyBuffer(q, from, to, 0, 0, data.size(), !!e, after, &done)
                : clEnqueueCopyBufferToImage(q, from, to, 0, at, &s.region()[0], !!e, after, &done);
  return clFlush(q), done;
}

}  // namespace litmus::opencl
