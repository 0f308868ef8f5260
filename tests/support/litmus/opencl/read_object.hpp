// The contents of an object, as a command sees them.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <litmus/opencl/gives.hpp>
#include <litmus/opencl/outside.hpp>

namespace litmus::opencl {

inline bytes read_object(cl_command_queue queue, cl_mem object, const shape& form,
                         cl_event after = nullptr) {
  bytes seen(form.size());
  const size_t origin[3] = {};
  const cl_event* list = after ? &after : nullptr;
  const cl_int reading =
      form.is_buffer() ? clEnqueueReadBuffer(queue, object, CL_TRUE, 0, seen.size(), seen.data(),
                                             after ? 1 : 0, list, nullptr)
                       : clEnqueueReadImage(queue, object, CL_TRUE, origin, form.region().data(), 0,
                                            0, seen.data(), after ? 1 : 0, list, nullptr);
  REQUIRE(gives(reading, CL_SUCCESS));
  return seen;
}

}  // namespace litmus::opencl
