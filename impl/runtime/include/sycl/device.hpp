#pragma once

#include <sycl/detail/handle.hpp>
#include <sycl/detail/shape.hpp>
#include <sycl/exception.hpp>
#include <sycl/info.hpp>

namespace sycl {
namespace detail {

// Asks about async_handler first, so that a generic handler is never instantiated with a device.
template <typename Selector>
using if_selector =
    only_if<std::conjunction_v<std::negation<std::is_convertible<const Selector&, async_handler>>,
                               std::is_invocable_r<int, const Selector&, const device&>>>;

using selector = std::function<int(const device&)>;

// A candidate with the highest score, which is not negative.
device select_device(const selector& score, const std::vector<device>& candidates);

}  // namespace detail

class device : public detail::handle<device, detail::device_state> {
 public:
  device();
  template <typename Selector, detail::if_selector<Selector> = 0>
  explicit device(const Selector& selector)
      : device(detail::select_device(std::cref(selector), get_devices())) {}

  static std::vector<device> get_devices(info::device_type type = info::device_type::all);

  backend get_backend() const noexcept;
  platform get_platform() const;
  bool has(aspect wanted) const;
  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }

  template <info::partition_property Property,
            detail::only_if<Property == info::partition_property::partition_equally> = 0>
  std::vector<device> create_sub_devices(std::size_t compute_units) const {
    return partition_equally(compute_units);
  }
  template <info::partition_property Property,
            detail::only_if<Property == info::partition_property::partition_by_counts> = 0>
  std::vector<device> create_sub_devices(const std::vector<std::size_t>& compute_units) const {
    return partition(compute_units);
  }

  template <typename Param>
  typename Param::return_type get_info() const {
    return query(Param{});
  }

 private:
  using handle::handle;
  std::vector<device> partition_equally(std::size_t compute_units) const;
  std::vector<device> partition(const std::vector<std::size_t>& compute_units) const;
  range<3> most_work_groups() const;

  std::string query(info::device::name) const;
  std::string query(info::device::vendor) const;
  std::string query(info::device::version) const;
  std::string query(info::device::driver_version) const;
  info::device_type query(info::device::device_type) const;
  std::uint32_t query(info::device::max_compute_units) const;
  std::size_t query(info::device::max_work_group_size) const;
  std::uint32_t query(info::device::mem_base_addr_align) const;
  std::uint64_t query(info::device::global_mem_size) const;
  std::uint64_t query(info::device::local_mem_size) const;
  std::uint64_t query(info::device::max_mem_alloc_size) const;
  platform query(info::device::platform) const;
  device query(info::device::parent_device) const;
  std::uint32_t query(info::device::partition_max_sub_devices) const;
  std::vector<info::partition_property> query(info::device::partition_properties) const;
  std::vector<memory_order> query(info::device::atomic_memory_order_capabilities) const;
  std::vector<memory_order> query(info::device::atomic_fence_order_capabilities) const;
  std::vector<memory_scope> query(info::device::atomic_memory_scope_capabilities) const;
  std::vector<memory_scope> query(info::device::atomic_fence_scope_capabilities) const;
  std::size_t query(khr::info::device::max_work_group_range_size) const;
  template <int Dimensions>
  range<Dimensions> query(khr::info::device::max_work_group_range<Dimensions>) const {
    return detail::unpad<range<Dimensions>>(most_work_groups());
  }
  friend detail::internals;
};

}  // namespace sycl

template <>
struct std::hash<sycl::device> : sycl::detail::identity_hash {};
