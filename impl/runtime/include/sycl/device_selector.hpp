#pragma once

#include <sycl/device.hpp>

namespace sycl {

int default_selector_v(const device& candidate);
int cpu_selector_v(const device& candidate);
int gpu_selector_v(const device& candidate);
int accelerator_selector_v(const device& candidate);

detail::selector aspect_selector(const std::vector<aspect>& required,
                                 const std::vector<aspect>& denied = {});

template <typename... Aspects, detail::only_if<(std::is_same_v<Aspects, aspect> && ...)> = 0>
detail::selector aspect_selector(aspect first, Aspects... rest) {
  return aspect_selector(std::vector<aspect>{first, rest...});
}

template <aspect... Required>
detail::selector aspect_selector() {
  return aspect_selector(std::vector<aspect>{Required...});
}

}  // namespace sycl
