// The plain twin of eventually.
#pragma once

#include <thread>

namespace litmus {

template <class Test> bool eventually(Test holds, int ms = 4000) {
  while (!holds()) {
    if (ms-- == 0) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return true;
}

}  // namespace litmus
