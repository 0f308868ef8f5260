// Enqueues a copy of some data over all of an object, and returns its event without waiting.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <litmus/opencl/gives.hpp>
#include <litmus/opencl/ordinary.hpp>

namespace litmus::opencl {

inline cl_event copy_in(rig& cl, cl_command_queue queue, cl_mem object, const shape& form,
                        const bytes& data, cl_event after = nullptr) {
  cl_mem from = ordinary(cl, data);
  const size_t origin[3] = {};
  const cl_event* list = after ? &after : nullptr;
  cl_event& done = cl.new_event();
  const cl_int copying =
      form.is_buffer()
          ? clEnqueueCopyBuffer(queue, from, object, 0, 0, form.size(), after ? 1 : 0, list, &done)
          : clEnqueueCopyBufferToImage(queue, from, object, 0, origin, form.region().data(),
                                       after ? 1 : 0, list, &done);
  REQUIRE(gives(copying, CL_SUCCESS));
  return done;
}

}  // namespace litmus::opencl
