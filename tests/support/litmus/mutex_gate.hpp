// A gate that holds a mutex on a thread which makes no SYCL call, and watches memory meanwhile.
#pragma once

#include <algorithm>
#include <cstddef>
#include <litmus/gate.hpp>
#include <litmus/verdict.hpp>
#include <memory>
#include <mutex>
#include <vector>

namespace litmus {

struct watched_memory {
  bool was_changed = false;
};

struct mutex_gate : watched_memory, gate {
  mutex_gate(std::mutex& mutex, const int* memory, std::size_t count)
      : gate{[&, watch = static_cast<watched_memory*>(this)] {
          mutex.lock();
          const std::vector<int> before(memory, memory + count);
          return std::shared_ptr<std::mutex>{&mutex, [=](std::mutex* held) {
                                               watch->was_changed = !std::equal(
                                                   before.begin(), before.end(), memory);
                                               held->unlock();
                                             }};
        }} {}

  evidence left_alone() {
    open();
    return {!was_changed, "the host memory stays as it is while the application holds the mutex",
            "it was changed"};
  }
};

}  // namespace litmus
