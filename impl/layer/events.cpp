#include "events.hpp"

#include <map>
#include <mutex>

namespace layer {
namespace {

// Events have no destructor callback, so the application's references are counted here.
struct label {
  cl_command_type type;
  size_t references;
};

struct registry {
  std::mutex mutex;  // Guards labels.
  std::map<cl_event, label> labels;
};

// Never destroyed: other static objects may still release events while the process exits.
registry& events = *new registry;

}  // namespace

void label_event(cl_event event, cl_command_type type) {
  const std::lock_guard lock{events.mutex};
  events.labels[event] = {type, 1};
}

// extmem.handoff.command-type
cl_int get_event_info(cl_event event, cl_event_info name, size_t capacity, void* value,
                      size_t* size) {
  if (name == CL_EVENT_COMMAND_TYPE) {
    const std::lock_guard lock{events.mutex};
    if (const auto found = events.labels.find(event); found != events.labels.end()) {
      const cl_command_type type = found->second.type;
      return error_code_of([&] { reply{capacity, value, size}.send(&type, sizeof type); });
    }
  }
  return driver->clGetEventInfo(event, name, capacity, value, size);
}

cl_int retain_event(cl_event event) {
  {
    const std::lock_guard lock{events.mutex};
    const auto found = events.labels.find(event);
    if (found != events.labels.end()) ++found->second.references;
  }
  return driver->clRetainEvent(event);
}

// The label goes first: once released, the address may be given to another thread's event.
cl_int release_event(cl_event event) {
  {
    const std::lock_guard lock{events.mutex};
    const auto found = events.labels.find(event);
    if (found != events.labels.end() && --found->second.references == 0) events.labels.erase(found);
  }
  return driver->clReleaseEvent(event);
}

}  // namespace layer
