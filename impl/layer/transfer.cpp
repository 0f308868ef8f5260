// An object is copied to a staging buffer, a native kernel moves bytes between that and the
// payload, and an acquire copies the result back. Native kernels take no images and mapping is
// barred by the CL_MEM_HOST_* flags, whereas a copy works for every object.
#include "transfer.hpp"

#include "imported_object.hpp"

namespace layer {
namespace {

constexpr size_t origin[3] = {};

// Commands that run one after the other, on an out-of-order queue too. The first waits for the
// application's events (extmem.handoff.wait-list).
class chain {
 public:
  chain(cl_command_queue queue, const std::vector<cl_event>& wait_list)
      : queue_{queue}, after_{wait_list} {}

  template <typename Enqueue, typename... Arguments>
  void then(Enqueue enqueue, Arguments... arguments) {
    cl_event event = nullptr;
    check(enqueue(queue_, arguments..., static_cast<cl_uint>(after_.size()),
                  after_.empty() ? nullptr : after_.data(), &event));
    last_.reset(event);
    after_ = {event};
  }

  cl_event give_away_last() { return last_.give_away(); }

 private:
  cl_command_queue queue_;
  std::vector<cl_event> after_;
  owned_event last_;
};

struct exchange {
  cl_command_type type;
  cl_device_id device;
  imported_object* object;
  void* contents;  // The staging buffer, which the driver replaces with its address.
};

void CL_CALLBACK run_exchange(void* arguments) {
  const auto& [type, device, object, contents] = *static_cast<exchange*>(arguments);
  if (type == acquire_command) {
    object->acquire(device, static_cast<char*>(contents));
  } else {
    object->release(device, static_cast<const char*>(contents));
  }
}

void CL_CALLBACK do_nothing(void*) {}

// The buffer keeps the record alive: the application may drop the object with commands pending,
// and a command whose dependency fails never runs, so it cannot be the one to let go.
cl_mem make_staging(cl_command_queue queue, const std::shared_ptr<imported_object>& object) {
  using keeper = std::shared_ptr<imported_object>;
  cl_int code = CL_SUCCESS;
  owned_memory staging{driver->clCreateBuffer(
      info<cl_context>(driver->clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT), CL_MEM_READ_WRITE,
      object->external.packed_bytes(), nullptr, &code)};
  check(code);
  auto* kept = new keeper{object};
  code = driver->clSetMemObjectDestructorCallback(
      staging.get(), [](cl_mem, void* held) { delete static_cast<keeper*>(held); }, kept);
  if (code != CL_SUCCESS) delete kept;
  check(code);
  return staging.give_away();
}

void append_transfer(chain& commands, cl_command_type type, cl_command_queue queue, cl_mem memory) {
  const auto object = find_import(memory);
  const size_t bytes = object->external.packed_bytes();
  const size_t* region = object->region ? object->region->data() : nullptr;
  const owned_memory staging_reference{make_staging(queue, object)};
  cl_mem staging = staging_reference.get();

  // Before an acquire too, so that one which turns out to be repeated changes nothing.
  if (region) {
    commands.then(driver->clEnqueueCopyImageToBuffer, memory, staging, origin, region, 0);
  } else {
    commands.then(driver->clEnqueueCopyBuffer, memory, staging, 0, 0, bytes);
  }

  exchange arguments{type,
                     info<cl_device_id>(driver->clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE),
                     object.get(), staging};
  const void* translated = static_cast<const void*>(&arguments.contents);
  commands.then(driver->clEnqueueNativeKernel, run_exchange, &arguments, sizeof arguments, 1,
                &staging, &translated);
  if (type == release_command) return;

  if (region) {
    commands.then(driver->clEnqueueCopyBufferToImage, staging, memory, 0, origin, region);
  } else {
    commands.then(driver->clEnqueueCopyBuffer, staging, memory, 0, 0, bytes);
  }
}

}  // namespace

cl_event enqueue_transfers(cl_command_type type, cl_command_queue queue,
                           const std::vector<cl_mem>& objects,
                           const std::vector<cl_event>& wait_list) {
  chain commands{queue, wait_list};
  for (cl_mem memory : objects) append_transfer(commands, type, queue, memory);
  // extmem.handoff.empty-list. Not a marker: with no wait list, that waits for the whole queue.
  if (objects.empty()) {
    commands.then(driver->clEnqueueNativeKernel, do_nothing, nullptr, 0, 0, nullptr, nullptr);
  }
  return commands.give_away_last();
}

}  // namespace layer
