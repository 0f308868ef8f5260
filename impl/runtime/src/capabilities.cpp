#include <sycl/context.hpp>

// What kernels can do is what the host's C++ can, so it is the same for every device and context.
namespace sycl {
namespace {

// device.caps.closed-downward
std::vector<memory_order> all_orders() {
  return {memory_order::relaxed, memory_order::acquire, memory_order::release,
          memory_order::acq_rel, memory_order::seq_cst};
}

// device.caps.atomic-scopes
std::vector<memory_scope> atomic_scopes() {
  return {memory_scope::sub_group, memory_scope::work_group, memory_scope::device,
          memory_scope::system};
}

std::vector<memory_scope> fence_scopes() {
  std::vector<memory_scope> scopes = atomic_scopes();
  scopes.push_back(memory_scope::work_item);
  return scopes;
}

}  // namespace

std::vector<memory_order> device::query(info::device::atomic_memory_order_capabilities) const {
  return all_orders();
}
std::vector<memory_order> device::query(info::device::atomic_fence_order_capabilities) const {
  return all_orders();
}
std::vector<memory_scope> device::query(info::device::atomic_memory_scope_capabilities) const {
  return atomic_scopes();
}
std::vector<memory_scope> device::query(info::device::atomic_fence_scope_capabilities) const {
  return fence_scopes();
}

std::vector<memory_order> context::query(info::context::atomic_memory_order_capabilities) const {
  return all_orders();
}
std::vector<memory_order> context::query(info::context::atomic_fence_order_capabilities) const {
  return all_orders();
}
std::vector<memory_scope> context::query(info::context::atomic_memory_scope_capabilities) const {
  return atomic_scopes();
}
std::vector<memory_scope> context::query(info::context::atomic_fence_scope_capabilities) const {
  return fence_scopes();
}

// khr.max-work-groups: work-groups are counted in a size_t, and so are the work-items of them all.
std::size_t device::query(khr::info::device::max_work_group_range_size) const {
  return static_cast<std::size_t>(-1) / query(info::device::max_work_group_size{});
}

range<3> device::most_work_groups() const {
  const std::size_t most = query(khr::info::device::max_work_group_range_size{});
  return {most, most, most};
}

}  // namespace sycl
