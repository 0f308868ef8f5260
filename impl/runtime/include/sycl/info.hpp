#pragma once

#include <sycl/detail/forward.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/range.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sycl {

enum class backend { opencl, ext_litmus_simulated };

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
using order_query = returns<std::vector<memory_order>>;
using scope_query = returns<std::vector<memory_scope>>;
}  // namespace detail

namespace info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class event_command_status { submitted, running, complete };
enum class partition_property {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain
};
enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable
};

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
struct parent_device : detail::returns<sycl::device> {};
struct partition_max_sub_devices : detail::returns<std::uint32_t> {};
struct partition_properties : detail::returns<std::vector<partition_property>> {};
struct atomic_memory_order_capabilities : detail::order_query {};
struct atomic_fence_order_capabilities : detail::order_query {};
struct atomic_memory_scope_capabilities : detail::scope_query {};
struct atomic_fence_scope_capabilities : detail::scope_query {};
}  // namespace device

namespace context {
struct platform : detail::returns<sycl::platform> {};
struct devices : detail::returns<std::vector<sycl::device>> {};
struct atomic_memory_order_capabilities : detail::order_query {};
struct atomic_fence_order_capabilities : detail::order_query {};
struct atomic_memory_scope_capabilities : detail::scope_query {};
struct atomic_fence_scope_capabilities : detail::scope_query {};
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

namespace khr::info::device {
template <int Dimensions = 3>
struct max_work_group_range : detail::returns<range<Dimensions>> {};
struct max_work_group_range_size : detail::returns<std::size_t> {};
}  // namespace khr::info::device

}  // namespace sycl
