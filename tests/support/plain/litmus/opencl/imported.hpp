// A valid import.
#pragma once

#include <litmus/opencl/outside.hpp>
#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline cl_mem imported(rig& cl, outside& o, std::vector<cl_device_id> on = {}, int f = 0) {
  cl_mem_properties p[24] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, o.descriptor()}, *at = p + 3;
  for (auto each : on) p[2] = CL_MEM_DEVICE_HANDLE_LIST_KHR, *at++ = cl_mem_properties(each);
  if (o.shape.is_buffer())
    return clCreateBufferWithProperties(cl.context, p, f, o.shape.width, nullptr, nullptr);
  return clCreateImageWithProperties(cl.context, p, f, &o.format, &o.image, nullptr, nullptr);
}

}  // namespace litmus::opencl
