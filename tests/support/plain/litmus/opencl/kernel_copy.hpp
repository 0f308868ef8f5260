// Enqueues a kernel that copies one buffer to another.
#pragma once

#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline void kernel_copy(rig& cl, cl_mem from, cl_mem to, size_t size) {
  const char* source =
      "kernel void copy(global const uchar* a, global uchar* b) {"
      "  b[get_global_id(0)] = a[get_global_id(0)]; }";
  cl_program program = clCreateProgramWithSource(cl.context, 1, &source, nullptr, nullptr);
  clBuildProgram(program, 1, &cl.device, "", nullptr, nullptr);
  cl_kernel kernel = clCreateKernel(program, "copy", nullptr);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), static_cast<void*>(&from));
  clSetKernelArg(kernel, 1, sizeof(cl_mem), static_cast<void*>(&to));
  clEnqueueNDRangeKernel(cl.queue, kernel, 1, nullptr, &size, nullptr, 0, nullptr, nullptr);
}

}  // namespace litmus::opencl
