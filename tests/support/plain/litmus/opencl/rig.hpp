// A context, with the addresses of the two commands under test.
#pragma once

#include <litmus/opencl/sharing_devices.hpp>
#include <vector>

namespace litmus::opencl {

using hand_off = clEnqueueAcquireExternalMemObjectsKHR_fn;
inline hand_off function(const char* name) {
  return hand_off(clGetExtensionFunctionAddressForPlatform(platform(), name));
}
struct rig {
  std::vector<cl_device_id> devices = sharing_devices();
  cl_device_id device = devices[0];
  cl_context context =
      clCreateContext(nullptr, devices.size(), devices.data(), nullptr, nullptr, nullptr);
  cl_command_queue queue = make_queue(device);
  hand_off acquire = function("clEnqueueAcquireExternalMemObjectsKHR");
  hand_off release = function("clEnqueueReleaseExternalMemObjectsKHR");
  cl_command_queue make_queue(cl_device_id on, cl_command_queue_properties flags = 0) {
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, flags, 0};
    return clCreateCommandQueueWithProperties(context, on, list, nullptr);
  }
  cl_mem keep(cl_mem object) { return object; }
  void destroy(cl_mem object) { clReleaseMemObject(object); }
  cl_event& new_event() { return *new cl_event{}; }
};

}  // namespace litmus::opencl
