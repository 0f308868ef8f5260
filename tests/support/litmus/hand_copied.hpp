// An element that is device copyable only because it says so.
#pragma once

#include <sycl/sycl.hpp>
#include <type_traits>

namespace litmus {

struct hand_copied {
  explicit hand_copied(int first) : values{first, first + 1, first + 2} {}
  hand_copied(const hand_copied& other)
      : values{other.values[0], other.values[1], other.values[2]} {}
  hand_copied& operator=(const hand_copied&) = default;

  int values[3];
};

}  // namespace litmus

template <>
struct sycl::is_device_copyable<litmus::hand_copied> : std::true_type {};
