// Overwrites an object with a fresh pattern, which it returns once the command has finished.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <litmus/opencl/gives.hpp>
#include <litmus/opencl/outside.hpp>

namespace litmus::opencl {

inline bytes write_object(cl_command_queue queue, cl_mem object, const shape& form) {
  bytes data = fresh_pattern(form.size());
  const size_t origin[3] = {};
  const cl_int writing =
      form.is_buffer() ? clEnqueueWriteBuffer(queue, object, CL_TRUE, 0, data.size(), data.data(),
                                              0, nullptr, nullptr)
                       : clEnqueueWriteImage(queue, object, CL_TRUE, origin, form.region().data(),
                                             0, 0, data.data(), 0, nullptr, nullptr);
  REQUIRE(gives(writing, CL_SUCCESS));
  REQUIRE(gives(clFinish(queue), CL_SUCCESS));
  return data;
}

}  // namespace litmus::opencl
