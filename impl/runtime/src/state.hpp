#pragma once

#include <sycl/context.hpp>
#include <sycl/usm.hpp>

#include <deque>
#include <map>
#include <mutex>

#include "command.hpp"
#include "opencl.hpp"

// What the handles of platform, device, context and queue refer to.
namespace sycl::detail {

struct platform_state {
  opencl::platform_facts facts;
  backend kind = backend::opencl;
  std::vector<device> devices;
  std::mutex mutex;  // Guards `default_context`, which the first queue that needs it makes.
  std::shared_ptr<context_state> default_context;
};

struct device_state {
  const opencl::device_facts& facts;
  std::shared_ptr<platform_state> platform;
  std::uint32_t compute_units = facts.compute_units;
  std::shared_ptr<device_state> parent = nullptr;  // Null for a root device.
};

struct usm_allocation {
  void* svm;  // Below the user's address where alignment asked for that.
  std::size_t bytes;
  usm::alloc kind;
  device target;
};

struct context_state {
  std::vector<device> devices;
  async_handler handler;
  property_list properties;
  std::shared_ptr<opencl::context> handle;

  // Guarded by the graph's lock.
  std::vector<std::exception_ptr> errors;          // Those that outlived their queue.
  std::vector<std::weak_ptr<queue_state>> queues;  // Only where they deliver each other's errors.

  std::mutex usm_mutex;  // Guards the two members below.
  std::map<std::uintptr_t, usm_allocation> allocations;
  std::deque<void*> quarantine;  // Freed by the user, but kept from reuse.

  // Of the member that is the device, or its ancestor. Throws errc::invalid if there is none.
  std::size_t index_of(const device& member) const;
  ~context_state();
};

struct queue_state : std::enable_shared_from_this<queue_state> {
  std::shared_ptr<context_state> context;
  std::shared_ptr<device_state> device;
  std::size_t device_index = 0;  // In the context.
  async_handler handler;
  property_list properties;
  bool in_order = false;
  bool is_profiling = false;

  // Guarded by the graph's lock.
  std::list<command_ptr> pending;  // Every command that is not complete, oldest first.
  std::vector<std::exception_ptr> errors;

  sycl::device target() const { return internals::make<sycl::device>(device); }
  ~queue_state();
};

inline const opencl::device_facts& facts_of(const device& known) {
  return internals::state(known)->facts;
}

// Says why there is no device at all; empty if there is one.
std::string why_no_device();

}  // namespace sycl::detail
