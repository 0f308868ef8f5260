// A buffer that is not imported, with these contents.
#pragma once

#include <litmus/opencl/outside.hpp>
#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline cl_mem ordinary(rig& cl, bytes data) {
  return cl.keep(
      clCreateBuffer(cl.context, CL_MEM_COPY_HOST_PTR, data.size(), data.data(), nullptr));
}

}  // namespace litmus::opencl
