// A valid import.
#pragma once

#include <litmus/opencl/outside.hpp>
#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline cl_mem imported(rig& cl, outside& from, std::vector<cl_device_id> listed = {},
                       cl_mem_flags flags = CL_MEM_READ_WRITE) {
  cl_mem_properties list[24] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, from.descriptor()},
                    *next = list + 3;
  for (cl_device_id each : listed)
    list[2] = CL_MEM_DEVICE_HANDLE_LIST_KHR, *next++ = cl_mem_properties(each);
  return from.shape.is_buffer()
             ? clCreateBufferWithProperties(cl.context, list, flags, from.shape.size(), 0, 0)
             : clCreateImageWithProperties(cl.context, list, flags, &from.format, &from.image, 0,
                                           0);
}

}  // namespace litmus::opencl
