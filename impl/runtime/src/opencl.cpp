#include "opencl.hpp"

#include <sycl/exception.hpp>

#include <CL/opencl.hpp>
#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace sycl::detail::opencl {
namespace {

void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  const bool exhausted = status == CL_OUT_OF_HOST_MEMORY || status == CL_OUT_OF_RESOURCES ||
                         status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                         status == CL_INVALID_BUFFER_SIZE;
  throw exception(exhausted ? errc::memory_allocation : errc::runtime,
                  std::string(call) + " failed with OpenCL error " + std::to_string(status));
}

template <typename T, typename Object>
T ask(const Object& object, cl_uint name) {
  T value{};
  check(object.getInfo(name, &value), "An OpenCL information query");
  return value;
}

// A background thread may drop the last reference to a context while exit() is taking the driver
// apart. From then on, handles are left to the operating system.
std::mutex release_mutex;  // Guards `left_at_exit`, and is held while a handle is released.
std::vector<void*>* left_at_exit = nullptr;  // Listed, so that leak checkers see them as in use.

void stop_releasing() {
  const std::lock_guard lock(release_mutex);
  left_at_exit = new std::vector<void*>;
}

template <typename T>
void release(T* object) {
  const std::lock_guard lock(release_mutex);
  if (left_at_exit != nullptr) {
    left_at_exit->push_back(object);
  } else {
    delete object;
  }
}

}  // namespace

struct device {
  cl::Device handle;
};

struct context {
  cl::Context handle;
  std::vector<cl::CommandQueue> queues;
  cl_svm_mem_flags svm_flags = CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER;
};

struct memory {
  cl::Buffer handle;
  void* data;
};

struct event {
  cl::Event handle;
};

namespace {

cl_device_svm_capabilities svm_capabilities(const cl::Device& candidate) {
  cl_device_svm_capabilities capabilities = 0;  // A device older than OpenCL 2.0 refuses the query.
  candidate.getInfo(CL_DEVICE_SVM_CAPABILITIES, &capabilities);
  return capabilities;
}

const char* missing_feature(const cl::Device& candidate) {
  if (!(ask<cl_bitfield>(candidate, CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL)) {
    return "native kernels";
  }
  if (!(ask<cl_bitfield>(candidate, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES) &
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)) {
    return "out-of-order queues";
  }
  if (!(svm_capabilities(candidate) & CL_DEVICE_SVM_FINE_GRAIN_BUFFER)) return "fine-grained SVM";
  return nullptr;
}

info::device_type type_of(const cl::Device& usable) {
  const auto type = ask<cl_device_type>(usable, CL_DEVICE_TYPE);
  if (type & CL_DEVICE_TYPE_CPU) return info::device_type::cpu;
  if (type & CL_DEVICE_TYPE_GPU) return info::device_type::gpu;
  if (type & CL_DEVICE_TYPE_ACCELERATOR) return info::device_type::accelerator;
  return info::device_type::custom;
}

device_facts describe(const cl::Device& usable) {
  return {std::make_shared<device>(device{usable}),
          ask<std::string>(usable, CL_DEVICE_NAME),
          ask<std::string>(usable, CL_DEVICE_VENDOR),
          ask<std::string>(usable, CL_DEVICE_VERSION),
          ask<std::string>(usable, CL_DRIVER_VERSION),
          type_of(usable),
          ask<cl_uint>(usable, CL_DEVICE_MAX_COMPUTE_UNITS),
          ask<cl_uint>(usable, CL_DEVICE_MEM_BASE_ADDR_ALIGN),
          ask<std::size_t>(usable, CL_DEVICE_MAX_WORK_GROUP_SIZE),
          ask<cl_ulong>(usable, CL_DEVICE_GLOBAL_MEM_SIZE),
          ask<cl_ulong>(usable, CL_DEVICE_LOCAL_MEM_SIZE),
          ask<cl_ulong>(usable, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
          ask<cl_bitfield>(usable, CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
          (svm_capabilities(usable) & CL_DEVICE_SVM_ATOMICS) != 0};
}

void examine(const cl::Platform& platform, survey& result) {
  platform_facts facts{ask<std::string>(platform, CL_PLATFORM_NAME),
                       ask<std::string>(platform, CL_PLATFORM_VENDOR),
                       ask<std::string>(platform, CL_PLATFORM_VERSION),
                       {}};
  std::vector<cl::Device> devices;
  const cl_int status = platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
  if (status != CL_DEVICE_NOT_FOUND) check(status, "clGetDeviceIDs");
  if (devices.empty()) result.refusals += " " + facts.name + " has no device.";
  for (const cl::Device& candidate : devices) {
    if (const char* missing = missing_feature(candidate)) {
      result.refusals +=
          " " + ask<std::string>(candidate, CL_DEVICE_NAME) + " lacks " + missing + ".";
    } else {
      facts.devices.push_back(describe(candidate));
    }
  }
  if (!facts.devices.empty()) result.platforms.push_back(std::move(facts));
}

// The block that OpenCL copies for a native kernel is a header, then a slot for each cl_mem.
struct header {
  decltype(native_kernel::run) run;
  void* argument;
  std::size_t slots;
};

struct slot {
  void* translated;  // Holds the cl_mem; OpenCL puts the device's address in its place.
  void* wrapped;
};

void CL_CALLBACK enter_native_kernel(void* block) {
  const auto* call = static_cast<const header*>(block);
  const auto* slots = reinterpret_cast<const slot*>(call + 1);
  call->run(call->argument, std::all_of(slots, slots + call->slots, [](const slot& memory) {
              return memory.translated == memory.wrapped;
            }));
}

template <typename T>
T* data_or_null(std::vector<T>& list) {
  return list.empty() ? nullptr : list.data();
}

}  // namespace

survey find_platforms() {
  survey result;
  std::vector<cl::Platform> platforms;
  const cl_int status = cl::Platform::get(&platforms);
  if (status != CL_PLATFORM_NOT_FOUND_KHR) check(status, "clGetPlatformIDs");
  if (platforms.empty()) result.refusals = " The OpenCL loader found no driver.";
  for (const cl::Platform& platform : platforms) examine(platform, result);
  std::atexit(stop_releasing);
  return result;
}

std::shared_ptr<context> create_context(const std::vector<const device*>& devices) {
  std::vector<cl::Device> members;
  members.reserve(devices.size());
  for (const device* member : devices) members.push_back(member->handle);

  cl_int status = CL_SUCCESS;
  std::shared_ptr<context> result(new context, release<context>);
  result->handle = cl::Context(members, nullptr, nullptr, nullptr, &status);
  check(status, "clCreateContext");
  bool atomics = true;
  for (const cl::Device& member : members) {
    result->queues.emplace_back(result->handle, member, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                &status);
    check(status, "clCreateCommandQueue");
    atomics = atomics && (svm_capabilities(member) & CL_DEVICE_SVM_ATOMICS);
  }
  if (atomics) result->svm_flags |= CL_MEM_SVM_ATOMICS;
  return result;
}

cl_device_id retained(const device& known) {
  check(clRetainDevice(known.handle()), "clRetainDevice");
  return known.handle();
}

cl_context retained(const context& known) {
  check(clRetainContext(known.handle()), "clRetainContext");
  return known.handle();
}

std::shared_ptr<memory> wrap_memory(const context& owner, void* data, std::size_t bytes) {
  cl_int status = CL_SUCCESS;
  cl::Buffer handle(owner.handle, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, data, &status);
  check(status, "clCreateBuffer");
  return {new memory{std::move(handle), data}, release<memory>};
}

void read(const context& owner, const memory& from, std::size_t offset, std::size_t bytes,
          void* to) {
  check(owner.queues.front().enqueueReadBuffer(from.handle, CL_TRUE, offset, bytes, to),
        "clEnqueueReadBuffer");
}

// A blocking write may return before the cl_mem has the bytes, so this waits for the event.
void write(const context& owner, const memory& to, std::size_t offset, std::size_t bytes,
           const void* from) {
  event done;
  check(owner.queues.front().enqueueWriteBuffer(to.handle, CL_FALSE, offset, bytes, from, nullptr,
                                                &done.handle),
        "clEnqueueWriteBuffer");
  wait(done);
}

void fill(const context& owner, const memory& to, std::size_t offset, std::size_t bytes,
          unsigned char value) {
  event done;
  check(owner.queues.front().enqueueFillBuffer(to.handle, value, offset, bytes, nullptr,
                                               &done.handle),
        "clEnqueueFillBuffer");
  wait(done);
}

void* allocate_svm(const context& owner, std::size_t bytes) {
  return clSVMAlloc(owner.handle(), owner.svm_flags, bytes, 0);
}

void free_svm(const context& owner, void* address) { clSVMFree(owner.handle(), address); }

std::shared_ptr<event> enqueue(const context& owner, std::size_t device_index,
                               const native_kernel& kernel) {
  const std::size_t count = kernel.memories.size();
  std::vector<char> block(sizeof(header) + count * sizeof(slot));
  auto* slots =
      reinterpret_cast<slot*>(new (block.data()) header{kernel.run, kernel.argument, count} + 1);
  std::vector<cl_mem> memories(count);
  std::vector<const void*> locations(count);
  for (std::size_t i = 0; i < count; ++i) {
    memories[i] = kernel.memories[i]->handle();
    locations[i] = new (slots + i) slot{memories[i], kernel.memories[i]->data};
  }
  std::vector<cl_event> wait_list;
  wait_list.reserve(kernel.wait_list.size());
  for (const auto& earlier : kernel.wait_list) wait_list.push_back(earlier->handle());

  // The C call, because the bindings' one would retain and release every handle in the lists.
  auto result = std::make_shared<event>();
  const cl::CommandQueue& queue = owner.queues[device_index];
  check(clEnqueueNativeKernel(queue(), enter_native_kernel, block.data(), block.size(), count,
                              data_or_null(memories), data_or_null(locations), wait_list.size(),
                              data_or_null(wait_list), &result->handle()),
        "clEnqueueNativeKernel");
  // The kernel may be running by now. If the flush failed, waiting for the event will say so.
  queue.flush();
  return result;
}

void wait(const event& enqueued) { check(enqueued.handle.wait(), "clWaitForEvents"); }

}  // namespace sycl::detail::opencl
