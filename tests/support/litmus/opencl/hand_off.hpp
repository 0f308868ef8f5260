// One of the two commands of the extension.
#pragma once

#include <litmus/opencl/info.hpp>
#include <litmus/opencl/platform.hpp>
#include <map>
#include <string>

namespace litmus::opencl {

// Accepted acquires minus accepted releases. A driver may wait for ever when an acquired object is
// destroyed, and no rule forbids it, so the rig settles the balance first.
struct balance {
  int acquires = 0;
  cl_command_queue queue = nullptr;  // That of the latest acquire.
};

inline std::map<cl_mem, balance> balances;

// Calls the driver with the arguments as they are, and keeps the balance.
class hand_off {
 public:
  hand_off(const std::string& name, int step) : step_{step} {
    function_ = reinterpret_cast<clEnqueueAcquireExternalMemObjectsKHR_fn>(
        clGetExtensionFunctionAddressForPlatform(platform(), name.c_str()));
    if (!function_) blocked("the platform has no " + name);
  }

  cl_int operator()(cl_command_queue queue, cl_uint object_count, const cl_mem* objects,
                    cl_uint event_count, const cl_event* wait_list, cl_event* event) const {
    const cl_int code = function_(queue, object_count, objects, event_count, wait_list, event);
    const bool taken =
        code == CL_SUCCESS || (step_ > 0 && is_status_of(code, event_count, wait_list));
    for (cl_uint at = 0; taken && objects && at < object_count; ++at) {
      balances[objects[at]].acquires += step_;
      if (step_ > 0) balances[objects[at]].queue = queue;
    }
    return code;
  }

 private:
  // A driver that passes on a failed event's own status may have taken the objects all the same.
  static bool is_status_of(cl_int code, cl_uint count, const cl_event* events) {
    const cl_event_info name = CL_EVENT_COMMAND_EXECUTION_STATUS;
    for (cl_uint at = 0; events && at < count; ++at) {
      if (events[at] && info<cl_int>(clGetEventInfo, events[at], name) == code) return true;
    }
    return false;
  }

  clEnqueueAcquireExternalMemObjectsKHR_fn function_;
  int step_;
};

}  // namespace litmus::opencl
