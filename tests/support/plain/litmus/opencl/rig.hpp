// A context, with the addresses of the two commands under test.
#pragma once

#include <litmus/opencl/outside.hpp>
#include <litmus/opencl/platform.hpp>
#include <vector>

namespace litmus::opencl {

using hand_off = clEnqueueAcquireExternalMemObjectsKHR_fn;
struct rig {
  std::vector<cl_device_id> devices = outside::importers(platform());
  cl_device_id device = devices[0];
  cl_context context =
      clCreateContext(nullptr, devices.size(), devices.data(), nullptr, nullptr, nullptr);
  cl_command_queue queue = make_queue(device);
  hand_off acquire = hand_off(find("clEnqueueAcquireExternalMemObjectsKHR"));
  hand_off release = hand_off(find("clEnqueueReleaseExternalMemObjectsKHR"));
  void* find(const char* f) { return clGetExtensionFunctionAddressForPlatform(platform(), f); }
  cl_command_queue make_queue(cl_device_id on, cl_command_queue_properties flags = 0) {
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, flags, 0};
    return clCreateCommandQueueWithProperties(context, on, list, nullptr);
  }
  auto keep(cl_mem object) { return object; }
  void destroy(cl_mem object) { clReleaseMemObject(object); }
  cl_event& new_event() { return *new cl_event{}; }
};

}  // namespace litmus::opencl
