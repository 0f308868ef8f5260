// The plain twin of parts_of.
#pragma once

#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

inline std::vector<sycl::device> parts_of(const sycl::device& whole) {
  const size_t units = whole.get_info<sycl::info::device::max_compute_units>();
  return whole.create_sub_devices<sycl::info::partition_property::partition_equally>(units / 2 +
                                                                                     (units < 2));
}

}  // namespace litmus
