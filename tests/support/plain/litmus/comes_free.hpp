// The plain twin of comes_free.
#pragma once

#include <chrono>
#include <mutex>
#include <thread>

namespace litmus {

inline bool comes_free(std::mutex& mutex, const char*) {
  std::this_thread::sleep_for(std::chrono::seconds{1});
  return std::unique_lock{mutex, std::try_to_lock}.owns_lock();
}

}  // namespace litmus
