// The plain twin of thread.
#pragma once

#include <thread>

namespace litmus {

struct thread : std::thread {
  using std::thread::thread;
  ~thread() { join(); }
  void join() {
    if (joinable()) std::thread::join();
  }
};

}  // namespace litmus
