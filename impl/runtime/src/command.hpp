#pragma once

#include <sycl/detail/action.hpp>
#include <sycl/detail/shape.hpp>

#include <atomic>
#include <forward_list>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "opencl.hpp"

namespace sycl::detail {

class storage;
using command_ptr = std::shared_ptr<command>;

struct byte_range {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t size() const { return end - begin; }
};

// A command's claim on part of a buffer's storage.
struct requirement {
  std::shared_ptr<storage> memory;
  byte_range bytes;
  bool writes = false;
  byte_range discarded = {};  // Those of `bytes` whose old values need not move to the command.
  target where = target::host_buffer;
};

// An event that was given to depends_on(). Weak, so that a long chain does not stay in memory.
struct named_dependency {
  std::weak_ptr<command> awaited;
  std::weak_ptr<queue_state> queue;
};

// In nanoseconds. Each is written before the status that promises it.
struct timestamps {
  std::uint64_t submit = 0;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

// A node of the dependency graph: a command group, or the lifetime of a host accessor.
struct command : std::enable_shared_from_this<command> {
  enum class kind { kernel, memory_operation, host_task, host_access };

  bool on_device() const { return type == kind::kernel || type == kind::memory_operation; }
  // OpenCL has few threads, so what can block on the application's mutex stays off them.
  bool runs_in_opencl() const { return on_device() && user_mutexes.empty(); }
  bool complete() const { return status == info::event_command_status::complete; }

  // Set before submission. What can own user objects is let go of before completion.
  kind type = kind::kernel;
  std::unique_ptr<action> work;       // Null for an empty command group.
  bool updates_host = false;          // Though on a device, it works on the host's copy.
  bool moves_no_bytes = false;        // A USM operation of size zero.
  std::forward_list<window> windows;  // What the kernel's accessors reach, in replicas.
  std::vector<requirement> requirements;
  std::set<std::mutex*> user_mutexes;  // In order of address, so that no two commands deadlock.
  std::vector<const opencl::memory*> memories;  // The requirements' cl_mem, on a device.
  std::shared_ptr<queue_state> queue;           // Null for a host access.
  const context_state* context = nullptr;
  std::uint64_t host_thread = 0;  // The thread that made the host accessor.
  std::vector<named_dependency> dependencies;
  std::optional<timestamps> times;  // Only on a profiling queue.

  std::atomic<info::event_command_status> status{info::event_command_status::submitted};

  // Guarded by the graph's lock.
  std::vector<command_ptr> predecessors;  // Kept only while the command awaits demand.
  std::vector<command_ptr> successors;
  std::size_t blockers = 0;
  bool awaits_demand = false;
  bool has_waiters = false;
  bool is_cancelled = false;             // It completes without doing its work.
  std::shared_ptr<opencl::event> event;  // Set while the command is in OpenCL's hands.
  std::vector<std::shared_ptr<opencl::event>> wait_list;
  std::list<command_ptr>::iterator place_in_queue;
};

}  // namespace sycl::detail
