// A platform without devices, found without asking the platform itself.
#pragma once

#include <algorithm>
#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

inline sycl::platform empty_platform() {
  const std::vector<sycl::device> all = sycl::device::get_devices();
  for (const sycl::platform& each : sycl::platform::get_platforms()) {
    const auto is_member = [&](const sycl::device& one) { return one.get_platform() == each; };
    if (std::none_of(all.begin(), all.end(), is_member)) return each;
  }
  unsupported("every platform has a device");
}

}  // namespace litmus
