// Runs the same work on several threads, which start together and are told their number.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <litmus/thread.hpp>
#include <thread>

namespace litmus {

inline void in_threads(int count, const std::function<void(int)>& work) {
  std::atomic<int> absent{count};
  std::list<thread> threads;
  for (int n = 0; n < count; ++n) {
    threads.emplace_back([&, n] {
      for (--absent; absent > 0;) std::this_thread::yield();
      work(n);
    });
  }
}

}  // namespace litmus
