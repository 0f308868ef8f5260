// The plain twin of mutex_gate.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace litmus {

struct mutex_gate {  // A thread keeps the mutex for a second, and says whether memory changed.
  mutex_gate(std::mutex& mutex, const int* memory, size_t count) {
    std::promise<void> locked;
    unchanged = std::async(std::launch::async, [&, memory, count] {
      const std::lock_guard<std::mutex> lock{mutex};
      const std::vector<int> before(memory, memory + count);
      locked.set_value(), std::this_thread::sleep_for(std::chrono::seconds{1});
      return opened = true, std::equal(before.begin(), before.end(), memory);
    });
    locked.get_future().wait();
  }
  bool left_alone() { return unchanged.get(); }
  template <class F> bool blocks(const char*, F call) { return call(), opened; }
  std::atomic<bool> opened{false};
  std::future<bool> unchanged;
};

}  // namespace litmus
