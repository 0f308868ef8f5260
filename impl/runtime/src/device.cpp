#include <sycl/device.hpp>
#include <sycl/device_selector.hpp>

#include "personality.hpp"
#include "state.hpp"

namespace sycl {

// device.selector.scoring, device.selector.no-match
device detail::select_device(const selector& score, const std::vector<device>& candidates) {
  if (candidates.empty()) throw exception(errc::runtime, why_no_device());
  const device* best = nullptr;
  int best_score = -1;
  for (const device& candidate : candidates) {
    const int points = score(candidate);
    const bool wins_tie = best != nullptr && choices().last_tied_device_wins;
    if (points > best_score || (points == best_score && wins_tie)) {
      best = &candidate;
      best_score = points;
    }
  }
  if (best == nullptr) throw exception(errc::runtime, "The selector accepts none of the devices");
  return *best;
}

int default_selector_v(const device& candidate) {
  return candidate.get_backend() == backend::opencl ? 1 : 0;
}
int cpu_selector_v(const device& candidate) { return candidate.is_cpu() ? 0 : -1; }
int gpu_selector_v(const device& candidate) { return candidate.is_gpu() ? 0 : -1; }
int accelerator_selector_v(const device& candidate) { return candidate.is_accelerator() ? 0 : -1; }

detail::selector aspect_selector(const std::vector<aspect>& required,
                                 const std::vector<aspect>& denied) {
  return [=](const device& candidate) {
    for (const aspect wanted : required) {
      if (!candidate.has(wanted)) return -1;
    }
    for (const aspect unwanted : denied) {
      if (candidate.has(unwanted)) return -1;
    }
    return default_selector_v(candidate);
  };
}

device::device() : device(default_selector_v) {}

std::vector<device> device::get_devices(info::device_type type) {
  std::vector<device> all;
  for (const platform& owner : platform::get_platforms()) {
    for (const device& member : owner.get_devices(type)) all.push_back(member);
  }
  return all;
}

backend device::get_backend() const noexcept { return state_->platform->kind; }

platform device::get_platform() const {
  return detail::internals::make<platform>(state_->platform);
}

bool device::has(aspect wanted) const {
  const detail::opencl::device_facts& facts = state_->facts;
  switch (wanted) {
    case aspect::cpu:
      return facts.type == info::device_type::cpu;
    case aspect::gpu:
      return facts.type == info::device_type::gpu;
    case aspect::accelerator:
      return facts.type == info::device_type::accelerator;
    case aspect::custom:
      return facts.type == info::device_type::custom;
    case aspect::fp64:
      return facts.has_doubles;
    case aspect::usm_atomic_host_allocations:
    case aspect::usm_atomic_shared_allocations:
      return facts.has_svm_atomics;
    case aspect::queue_profiling:
      return detail::choices().can_profile;
    case aspect::host_debuggable:
    case aspect::atomic64:
    case aspect::usm_device_allocations:
    case aspect::usm_host_allocations:
    case aspect::usm_shared_allocations:
      return true;
    default:
      return false;
  }
}

std::string device::query(info::device::name) const { return state_->facts.name; }
std::string device::query(info::device::vendor) const { return state_->facts.vendor; }
std::string device::query(info::device::version) const { return state_->facts.version; }
std::string device::query(info::device::driver_version) const {
  return state_->facts.driver_version;
}
info::device_type device::query(info::device::device_type) const { return state_->facts.type; }
std::uint32_t device::query(info::device::max_compute_units) const { return state_->compute_units; }
std::size_t device::query(info::device::max_work_group_size) const {
  return state_->facts.max_work_group_size;
}
std::uint32_t device::query(info::device::mem_base_addr_align) const {
  return state_->facts.base_alignment_bits;
}
std::uint64_t device::query(info::device::global_mem_size) const {
  return state_->facts.global_memory;
}
std::uint64_t device::query(info::device::local_mem_size) const {
  return state_->facts.local_memory;
}
std::uint64_t device::query(info::device::max_mem_alloc_size) const {
  return state_->facts.max_allocation;
}
platform device::query(info::device::platform) const { return get_platform(); }

}  // namespace sycl
