// The sub-devices of a device, each of about half its size.
#pragma once

#include <algorithm>
#include <litmus/verdict.hpp>
#include <string>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

inline std::vector<sycl::device> parts_of(const sycl::device& whole) {
  constexpr auto equally = sycl::info::partition_property::partition_equally;
  const auto ways = whole.get_info<sycl::info::device::partition_properties>();
  if (std::count(ways.begin(), ways.end(), equally) == 0) {
    unsupported("the device cannot be partitioned equally");
  }
  const std::size_t units = whole.get_info<sycl::info::device::max_compute_units>();
  try {
    return whole.create_sub_devices<equally>(std::max<std::size_t>(units / 2, 1));
  } catch (const sycl::exception& refusal) {
    unsupported(std::string{"the device cannot be partitioned: "} + refusal.what());
  }
}

}  // namespace litmus
