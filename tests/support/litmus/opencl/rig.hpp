// A context, with the addresses of the two commands under test. It owns what it gives out or keeps.
#pragma once

#include <algorithm>
#include <deque>
#include <litmus/opencl/hand_off.hpp>
#include <litmus/opencl/set_up.hpp>
#include <litmus/opencl/sharing_devices.hpp>
#include <utility>
#include <vector>

namespace litmus::opencl {

class rig {
 public:
  explicit rig(std::vector<cl_device_id> members = sharing_devices())
      : devices{std::move(members)} {
    cl_int code = CL_SUCCESS;
    context = clCreateContext(nullptr, devices.size(), devices.data(), nullptr, nullptr, &code);
    set_up(code, "making a context");
    queue = make_queue(device);
  }
  rig(const rig&) = delete;
  rig& operator=(const rig&) = delete;
  ~rig() {
    flush();
    for (cl_command_queue each : queues_) clFinish(each);
    for (cl_mem object : objects_) settle(object);
    for (cl_event event : events_) {
      if (event) clReleaseEvent(event);
    }
    for (cl_mem object : objects_) clReleaseMemObject(object);
    for (cl_command_queue each : queues_) clReleaseCommandQueue(each);
    clReleaseContext(context);
  }

  cl_command_queue make_queue(cl_device_id on, cl_command_queue_properties flags = 0) {
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, flags, 0};
    cl_int code = CL_SUCCESS;
    cl_command_queue made = clCreateCommandQueueWithProperties(context, on, list, &code);
    set_up(code, "making a queue");
    return queues_.emplace_back(made);
  }

  cl_mem keep(cl_mem object) {
    if (!object) blocked("making a valid memory object gave null");
    return objects_.emplace_back(object);
  }

  void destroy(cl_mem object) {
    settle(object);
    objects_.erase(std::find(objects_.begin(), objects_.end(), object));
    set_up(clReleaseMemObject(object), "releasing a memory object");
  }

  // A place for a command to return its event.
  cl_event& new_event() { return events_.emplace_back(); }

  // A command that waits for another queue need not start until that queue is flushed.
  void flush() {
    for (cl_command_queue each : queues_) clFlush(each);
  }

  const std::vector<cl_device_id> devices;
  cl_device_id device = devices.front();
  const hand_off acquire{"clEnqueueAcquireExternalMemObjectsKHR", +1};
  const hand_off release{"clEnqueueReleaseExternalMemObjectsKHR", -1};
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;  // In order, on `device`.

 private:
  void settle(cl_mem object) {
    for (balance open = balances[object]; open.acquires > 0; --open.acquires) {
      release(open.queue, 1, &object, 0, nullptr, nullptr);
      clFinish(open.queue);
    }
    balances.erase(object);
  }

  std::vector<cl_command_queue> queues_;
  std::vector<cl_mem> objects_;  // A faulty driver may return one handle twice.
  std::deque<cl_event> events_;
};

}  // namespace litmus::opencl
