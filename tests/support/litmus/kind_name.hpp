// The word for a kind of allocation.
#pragma once

#include <string>
#include <sycl/sycl.hpp>

namespace litmus {

inline std::string kind_name(sycl::usm::alloc kind) {
  using alloc = sycl::usm::alloc;
  if (kind == alloc::unknown) return "unknown";
  return kind == alloc::host ? "host" : kind == alloc::shared ? "shared" : "device";
}

}  // namespace litmus
