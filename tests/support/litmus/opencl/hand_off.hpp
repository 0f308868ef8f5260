// The two commands of the extension.
#pragma once

#include <litmus/opencl/devices.hpp>
#include <map>

namespace litmus::opencl {

// Accepted acquires minus accepted releases. A driver may wait for ever when an acquired object is
// destroyed, and no rule forbids it, so the rig settles the balance first.
inline std::map<cl_mem, int> open_acquires;

// Calls the driver with the arguments as they are, and keeps the balance.
class hand_off {
 public:
  hand_off(const std::string& name, int step) : step_{step} {
    function_ = reinterpret_cast<clEnqueueAcquireExternalMemObjectsKHR_fn>(
        clGetExtensionFunctionAddressForPlatform(platform_of(first_device()), name.c_str()));
    if (!function_) litmus::blocked("the platform has no " + name);
  }

  cl_int operator()(cl_command_queue queue, cl_uint object_count, const cl_mem* objects,
                    cl_uint event_count, const cl_event* wait_list, cl_event* event) const {
    const cl_int code = function_(queue, object_count, objects, event_count, wait_list, event);
    for (cl_uint at = 0; code == CL_SUCCESS && objects && at < object_count; ++at) {
      open_acquires[objects[at]] += step_;
    }
    return code;
  }

 private:
  clEnqueueAcquireExternalMemObjectsKHR_fn function_;
  int step_;
};

}  // namespace litmus::opencl
