// Enqueues a kernel that copies one buffer to another, on the rig's queue.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <litmus/opencl/gives.hpp>
#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline void kernel_copy(rig& cl, cl_mem from, cl_mem to, size_t size) {
  const char* source =
      "kernel void copy(global const uchar* from, global uchar* to) {"
      "  to[get_global_id(0)] = from[get_global_id(0)];"
      "}";
  cl_program program = clCreateProgramWithSource(cl.context, 1, &source, nullptr, nullptr);
  set_up(clBuildProgram(program, 1, &cl.device, "", nullptr, nullptr), "building a kernel");
  cl_kernel kernel = clCreateKernel(program, "copy", nullptr);
  const cl_mem arguments[] = {from, to};
  for (const cl_uint at : {0, 1}) {
    const void* argument = static_cast<const void*>(&arguments[at]);
    REQUIRE(gives(clSetKernelArg(kernel, at, sizeof(cl_mem), argument), CL_SUCCESS));
  }
  const cl_int launching =
      clEnqueueNDRangeKernel(cl.queue, kernel, 1, nullptr, &size, nullptr, 0, nullptr, nullptr);
  REQUIRE(gives(launching, CL_SUCCESS));
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}

}  // namespace litmus::opencl
