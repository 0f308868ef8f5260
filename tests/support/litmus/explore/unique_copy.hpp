// A copy for a buffer to own.
#pragma once

#include <litmus/explore/host_array.hpp>
#include <memory>

namespace litmus::explore {

inline std::unique_ptr<int, std::default_delete<int[]>> unique_copy(const host_array& from) {
  std::unique_ptr<int, std::default_delete<int[]>> copy{new int[from.size()]};
  std::uninitialized_copy_n(from.data(), from.size(), copy.get());
  return copy;
}

}  // namespace litmus::explore
