#include <sycl/device.hpp>

#include "state.hpp"

// A sub-device is a device of its own in every query. Its commands run on its root's threads.
namespace sycl {

using detail::internals;

std::vector<device> device::partition_equally(std::size_t compute_units) const {
  if (compute_units == 0 || compute_units > state_->compute_units) {
    throw exception(errc::invalid, "The device cannot be split into parts of that size");
  }
  return partition(std::vector(state_->compute_units / compute_units, compute_units));
}

std::vector<device> device::partition(const std::vector<std::size_t>& compute_units) const {
  std::vector<device> parts;
  std::size_t left = state_->compute_units;
  for (const std::size_t share : compute_units) {
    if (share > left) throw exception(errc::invalid, "The device has too few compute units");
    if (share == 0) continue;
    left -= share;
    parts.push_back(
        internals::make<device>(std::make_shared<detail::device_state>(detail::device_state{
            state_->facts, state_->platform, static_cast<std::uint32_t>(share), state_})));
  }
  return parts;
}

device device::query(info::device::parent_device) const {
  if (!state_->parent) throw exception(errc::invalid, "A root device has no parent");
  return internals::make<device>(state_->parent);
}

std::uint32_t device::query(info::device::partition_max_sub_devices) const {
  return state_->compute_units;
}

std::vector<info::partition_property> device::query(info::device::partition_properties) const {
  return {info::partition_property::partition_equally,
          info::partition_property::partition_by_counts};
}

}  // namespace sycl
