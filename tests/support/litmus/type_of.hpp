// The word for a device that --device takes.
#pragma once

#include <string>
#include <sycl/sycl.hpp>

namespace litmus {

inline std::string type_of(const sycl::device& device) {
  return device.is_cpu() ? "cpu" : device.is_gpu() ? "gpu" : "accelerator";
}

}  // namespace litmus
