// Keeps a queue for good. Destroying one can deadlock Intel's CPU driver, and hang a later case.
#pragma once

#include <mutex>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

inline sycl::queue lasting(const sycl::queue& queue) {
  static std::mutex mutex;
  static auto* const queues = new std::vector<sycl::queue>;
  const std::lock_guard<std::mutex> lock{mutex};
  return queues->emplace_back(queue);
}

}  // namespace litmus
