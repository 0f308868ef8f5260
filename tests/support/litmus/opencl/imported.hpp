// A valid import that is not the subject of the case.
#pragma once

#include <litmus/given.hpp>
#include <litmus/opencl/joined.hpp>
#include <litmus/opencl/listing.hpp>
#include <litmus/opencl/outside.hpp>
#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline cl_mem imported(rig& cl, outside& source, const std::vector<cl_device_id>& listed = {},
                       cl_mem_flags flags = CL_MEM_READ_WRITE) {
  cl_mem object = nullptr;
  given([&] {
    const auto list =
        joined({{CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, source.descriptor()}, listing(listed)});
    cl_int code = 1;  // No OpenCL function returns this.
    object = source.shape.is_buffer()
                 ? clCreateBufferWithProperties(cl.context, list.data(), flags, source.shape.size(),
                                                nullptr, &code)
                 : clCreateImageWithProperties(cl.context, list.data(), flags, &source.format,
                                               &source.image, nullptr, &code);
    set_up(code, "a valid import");
  });
  return cl.keep(object);
}

}  // namespace litmus::opencl
