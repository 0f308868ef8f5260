// The execution status of an event.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <litmus/opencl/gives.hpp>

namespace litmus::opencl {

inline cl_int status_of(cl_event event) {
  cl_int status = CL_QUEUED;
  const cl_int code =
      clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  REQUIRE(gives(code, CL_SUCCESS));
  return status;
}

}  // namespace litmus::opencl
