#pragma once

#include <sycl/detail/forward.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sycl {

enum class backend { opencl };

enum class aspect {
  cpu,
  gpu,
  accelerator,
  custom,
  emulated,
  host_debuggable,
  fp16,
  fp64,
  atomic64,
  image,
  online_compiler,
  online_linker,
  queue_profiling,
  usm_device_allocations,
  usm_host_allocations,
  usm_atomic_host_allocations,
  usm_shared_allocations,
  usm_atomic_shared_allocations,
  usm_system_allocations
};

namespace detail {
template <typename T>
struct returns {
  using return_type = T;
};
}  // namespace detail

namespace info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class event_command_status { submitted, running, complete };

namespace platform {
struct name : detail::returns<std::string> {};
struct vendor : detail::returns<std::string> {};
struct version : detail::returns<std::string> {};
}  // namespace platform

namespace device {
struct name : detail::returns<std::string> {};
struct vendor : detail::returns<std::string> {};
struct version : detail::returns<std::string> {};
struct driver_version : detail::returns<std::string> {};
struct device_type : detail::returns<info::device_type> {};
struct max_compute_units : detail::returns<std::uint32_t> {};
struct max_work_group_size : detail::returns<std::size_t> {};
struct mem_base_addr_align : detail::returns<std::uint32_t> {};
struct global_mem_size : detail::returns<std::uint64_t> {};
struct local_mem_size : detail::returns<std::uint64_t> {};
struct max_mem_alloc_size : detail::returns<std::uint64_t> {};
struct platform : detail::returns<sycl::platform> {};
}  // namespace device

namespace context {
struct platform : detail::returns<sycl::platform> {};
struct devices : detail::returns<std::vector<sycl::device>> {};
}  // namespace context

namespace queue {
struct context : detail::returns<sycl::context> {};
struct device : detail::returns<sycl::device> {};
}  // namespace queue

namespace event {
struct command_execution_status : detail::returns<event_command_status> {};
}  // namespace event

namespace event_profiling {
struct command_submit : detail::returns<std::uint64_t> {};
struct command_start : detail::returns<std::uint64_t> {};
struct command_end : detail::returns<std::uint64_t> {};
}  // namespace event_profiling

}  // namespace info
}  // namespace sycl
