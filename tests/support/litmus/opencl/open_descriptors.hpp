// How many descriptors the process has open.
#pragma once

#include <filesystem>
#include <iterator>

namespace litmus::opencl {

inline auto open_descriptors() {
  return std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {});
}

}  // namespace litmus::opencl
