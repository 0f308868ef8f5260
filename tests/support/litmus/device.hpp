// The device under test.
#pragma once

#include <cctype>
#include <litmus/type_of.hpp>
#include <litmus/verdict.hpp>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus {

inline std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

// SYCL_LITMUS_DEVICE is a device type or a part of a name.
inline sycl::device select_device() {
  const std::string wanted = lower_case(environment("SYCL_LITMUS_DEVICE"));
  if (wanted.empty()) return sycl::device{};
  const bool by_type = wanted == "cpu" || wanted == "gpu" || wanted == "accelerator";
  for (const sycl::device& each : sycl::device::get_devices()) {
    const std::string name = lower_case(each.get_info<sycl::info::device::name>());
    if (by_type ? type_of(each) == wanted : name.find(wanted) != std::string::npos) return each;
  }
  unsupported("no device matches '" + wanted + "'");
}

// Never destroyed: the implementation's own statics may go first at exit.
inline const sycl::device& device() {
  static const auto* const selected = new sycl::device{select_device()};
  return *selected;
}

}  // namespace litmus
