// Enqueues a copy of all of an object to a new buffer, which it returns without waiting.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <litmus/opencl/gives.hpp>
#include <litmus/opencl/ordinary.hpp>

namespace litmus::opencl {

inline cl_mem copy_out(rig& cl, cl_command_queue queue, cl_mem object, const shape& form) {
  cl_mem copy = ordinary(cl, bytes(form.size()));
  const size_t origin[3] = {};
  const cl_int copying =
      form.is_buffer()
          ? clEnqueueCopyBuffer(queue, object, copy, 0, 0, form.size(), 0, nullptr, nullptr)
          : clEnqueueCopyImageToBuffer(queue, object, copy, origin, form.region().data(), 0, 0,
                                       nullptr, nullptr);
  REQUIRE(gives(copying, CL_SUCCESS));
  return copy;
}

}  // namespace litmus::opencl
