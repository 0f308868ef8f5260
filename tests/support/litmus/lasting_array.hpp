// Host memory that outlives every command, without relying on the implementation to keep it.
#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

namespace litmus {

template <class T>
T* lasting_array(std::size_t size, T value) {
  static std::mutex mutex;
  static auto* const arrays = new std::vector<std::vector<T>>;
  const std::lock_guard<std::mutex> lock{mutex};
  return arrays->emplace_back(size, value).data();
}

}  // namespace litmus
