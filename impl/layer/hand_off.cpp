#include "hand_off.hpp"

#include "events.hpp"
#include "imported_object.hpp"
#include "transfer.hpp"

namespace layer {
namespace {

// extmem.handoff.err-queue
cl_device_id device_of(cl_command_queue queue) {
  require(queue != nullptr, CL_INVALID_COMMAND_QUEUE);
  return info<cl_device_id>(driver->clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
}

// extmem.handoff.err-count, extmem.handoff.empty-list
std::vector<cl_mem> object_list(cl_uint count, const cl_mem* objects) {
  require((count == 0) == (objects == nullptr), CL_INVALID_VALUE);
  return {objects, objects + count};
}

// extmem.handoff.err-object, extmem.handoff.err-unlisted-device
void check_object(cl_mem memory, cl_command_queue queue, cl_device_id device) {
  const auto object = find_import(memory);
  require(object != nullptr, CL_INVALID_MEM_OBJECT);
  require(contains(object->devices, device), CL_INVALID_COMMAND_QUEUE);
  // The extension names no code for the right device in the wrong context.
  require(info<cl_context>(driver->clGetMemObjectInfo, memory, CL_MEM_CONTEXT) ==
              info<cl_context>(driver->clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT),
          CL_INVALID_CONTEXT);
}

// extmem.handoff.err-wait-list
std::vector<cl_event> event_list(cl_uint count, const cl_event* events) {
  require((count == 0) == (events == nullptr), CL_INVALID_EVENT_WAIT_LIST);
  return {events, events + count};
}

// extmem.handoff.err-wait-list, extmem.handoff.err-failed-event. PoCL would run the command.
void check_dependency(cl_event event) {
  cl_int status = CL_COMPLETE;
  const cl_int code = driver->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                             sizeof status, &status, nullptr);
  require(code == CL_SUCCESS, CL_INVALID_EVENT_WAIT_LIST);
  require(status >= 0, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

// extmem.handoff.event. Everything is checked first, so a refused call enqueues nothing.
cl_int hand_off(cl_command_type type, cl_command_queue queue, cl_uint object_count,
                const cl_mem* object_array, cl_uint event_count, const cl_event* event_array,
                cl_event* event) {
  return error_code_of([&] {
    cl_device_id device = device_of(queue);
    const std::vector<cl_mem> objects = object_list(object_count, object_array);
    for (cl_mem memory : objects) check_object(memory, queue, device);
    const std::vector<cl_event> wait_list = event_list(event_count, event_array);
    for (cl_event dependency : wait_list) check_dependency(dependency);

    owned_event done{enqueue_transfers(type, queue, objects, wait_list)};
    if (!event) return;
    label_event(done.get(), type);
    *event = done.give_away();
  });
}

}  // namespace

cl_int enqueue_acquire(cl_command_queue queue, cl_uint object_count, const cl_mem* objects,
                       cl_uint event_count, const cl_event* wait_list, cl_event* event) {
  return hand_off(acquire_command, queue, object_count, objects, event_count, wait_list, event);
}

cl_int enqueue_release(cl_command_queue queue, cl_uint object_count, const cl_mem* objects,
                       cl_uint event_count, const cl_event* wait_list, cl_event* event) {
  return hand_off(release_command, queue, object_count, objects, event_count, wait_list, event);
}

}  // namespace layer
