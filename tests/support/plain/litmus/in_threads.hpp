// The plain twin of in_threads.
#pragma once

#include <thread>
#include <vector>

namespace litmus {

template <class Work> void in_threads(int count, Work work) {
  std::vector<std::thread> threads;
  for (int n = 0; n < count; ++n) threads.emplace_back(work, n);
  for (std::thread& each : threads) each.join();
}

}  // namespace litmus
