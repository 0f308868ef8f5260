// A context with the two commands under test. It owns every handle that it gives out.
#pragma once

#include <deque>
#include <litmus/opencl/hand_off.hpp>
#include <litmus/opencl/properties.hpp>
#include <map>

namespace litmus::opencl {

struct creation {
  cl_mem object;
  std::string code;
};

class rig {
 public:
  explicit rig(const device_list& members = sharing_devices()) : devices{members} {
    cl_int code = CL_SUCCESS;
    context = clCreateContext(nullptr, devices.size(), devices.data(), nullptr, nullptr, &code);
    set_up(code, "making a context");
    queue = make_queue(first_device());
  }
  rig(const rig&) = delete;
  rig& operator=(const rig&) = delete;
  ~rig() {
    flush();
    for (cl_command_queue each : queues_) clFinish(each);
    for (const auto& object : objects_) settle(object.first);
    for (cl_event event : events_) {
      if (event) clReleaseEvent(event);
    }
    for (const auto& object : objects_) clReleaseMemObject(object.first);
    for (cl_command_queue each : queues_) clReleaseCommandQueue(each);
    clReleaseContext(context);
  }

  cl_command_queue make_queue(cl_device_id device, cl_command_queue_properties flags = 0) {
    const auto offered = query_value<cl_command_queue_properties>(
        clGetDeviceInfo, device, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES);
    if (flags & ~offered) litmus::unsupported("the OpenCL device has no out-of-order queues");
    const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, flags, 0};
    cl_int code = CL_SUCCESS;
    cl_command_queue made = clCreateCommandQueueWithProperties(context, device, list, &code);
    set_up(code, "making a queue");
    return queues_.emplace_back(made);
  }

  // clCreateBufferWithProperties or clCreateImageWithProperties. An empty list is passed as null.
  creation create(const shape& form, const properties& list, cl_mem_flags flags = CL_MEM_READ_WRITE,
                  void* host_ptr = nullptr) {
    const cl_mem_properties* array = list.empty() ? nullptr : list.data();
    const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc description = form.image_description();
    cl_int code = 1;  // No OpenCL function returns this.
    cl_mem object = form.is_buffer() ? clCreateBufferWithProperties(context, array, flags,
                                                                    form.size(), host_ptr, &code)
                                     : clCreateImageWithProperties(context, array, flags, &format,
                                                                   &description, host_ptr, &code);
    if (object && code == CL_SUCCESS) objects_.emplace(object, form);
    return {object, named(code)};
  }

  cl_mem import(outside& source, const device_list& listed = {},
                cl_mem_flags flags = CL_MEM_READ_WRITE) {
    return made(create(source.shape, import_properties(source, listed), flags), "a valid import");
  }

  cl_mem ordinary(const shape& form, const properties& list = {}) {
    return made(create(form, list), "making an ordinary object");
  }

  cl_mem ordinary_buffer(bytes contents) {
    return made(create(buffer(contents.size()), {}, CL_MEM_COPY_HOST_PTR, contents.data()),
                "making an ordinary buffer");
  }

  void destroy(cl_mem object) {
    settle(object);
    objects_.erase(objects_.find(object));
    set_up(clReleaseMemObject(object), "releasing a memory object");
  }

  const shape& shape_of(cl_mem object) const { return objects_.find(object)->second; }

  // A place for a command to return its event.
  cl_event& new_event() { return events_.emplace_back(); }

  cl_event user_event() {
    cl_int code = CL_SUCCESS;
    cl_event event = new_event() = clCreateUserEvent(context, &code);
    set_up(code, "making a user event");
    return event;
  }

  cl_event finished_event(cl_int status = CL_COMPLETE) {
    cl_event event = user_event();
    set_up(clSetUserEventStatus(event, status), "setting the status of a user event");
    return event;
  }

  // A command that waits for another queue need not start until that queue is flushed.
  void flush() {
    for (cl_command_queue each : queues_) clFlush(each);
  }

  const device_list devices;
  const hand_off acquire{"clEnqueueAcquireExternalMemObjectsKHR", +1};
  const hand_off release{"clEnqueueReleaseExternalMemObjectsKHR", -1};
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;  // In order, on the first device, which every rig has.

 private:
  void settle(cl_mem object) {
    for (int open = open_acquires[object]; open > 0; --open) {
      release(queue, 1, &object, 0, nullptr, nullptr);
      clFinish(queue);
    }
    open_acquires.erase(object);
  }

  static cl_mem made(const creation& result, const std::string& step) {
    if (result.code != "CL_SUCCESS") litmus::blocked(step + " gave " + result.code);
    if (!result.object) litmus::blocked(step + " gave null");
    return result.object;
  }

  std::vector<cl_command_queue> queues_;
  std::multimap<cl_mem, shape> objects_;  // A faulty driver may return one handle twice.
  std::deque<cl_event> events_;
};

// A refused creation returns null, with one of the codes that its faults allow.
inline litmus::evidence refused_with(const creation& result, const std::vector<cl_int>& codes) {
  bool allowed = false;
  std::string names;
  for (const cl_int code : codes) {
    allowed = allowed || named(code) == result.code;
    names += (names.empty() ? "" : " or ") + named(code);
  }
  return {
      allowed && !result.object, "the call returns null and " + names,
      std::string{"it returned "} + (result.object ? "an object and " : "null and ") + result.code};
}

}  // namespace litmus::opencl
