#include "settings.hpp"

#include <bitset>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace layer {
namespace {

constexpr policy usual{false, false, false, CL_INVALID_PROPERTY};
constexpr policy contrary{true, true, true, CL_INVALID_VALUE};

using device_set = std::bitset<256>;

policy chosen = usual;
device_set incapable;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

device_set parse_indices(std::string_view text) {
  device_set indices;
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find(','));
    size_t index = 0;
    const auto [end, error] = std::from_chars(item.begin(), item.end(), index);
    if (error != std::errc{} || end != item.end() || index >= indices.size()) {
      std::fprintf(stderr,
                   "sycl-litmus layer: SYCL_LITMUS_INCAPABLE_DEVICES holds '%.*s', "
                   "which is not a device index from 0 to %zu\n",
                   static_cast<int>(item.size()), text.begin(), indices.size() - 1);
      throw refusal{CL_INVALID_VALUE};
    }
    indices.set(index);
    text.remove_prefix(item.size() < text.size() ? item.size() + 1 : item.size());
  }
  return indices;
}

}  // namespace

const policy& choices() { return chosen; }

bool is_left_incapable(size_t device_index) {
  return device_index < incapable.size() && incapable[device_index];
}

void read_settings() {
  // The other personalities concern only the SYCL runtime.
  chosen = variable("SYCL_LITMUS_PERSONALITY") == "contrary" ? contrary : usual;
  incapable = parse_indices(variable("SYCL_LITMUS_INCAPABLE_DEVICES"));
}

}  // namespace layer
