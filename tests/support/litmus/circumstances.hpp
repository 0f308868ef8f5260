// The circumstances in which a destructor can run.
#pragma once

#include <functional>
#include <litmus/thread.hpp>

namespace litmus {

inline void on_this_thread(const std::function<void()>& work) { work(); }

inline void on_another_thread(const std::function<void()>& work) { thread{work}.join(); }

inline void while_unwinding(const std::function<void()>& work) {
  struct unwind {};
  struct at_exit {
    const std::function<void()>* work;
    ~at_exit() { (*work)(); }
  };
  try {
    const at_exit guard{&work};
    throw unwind{};
  } catch (const unwind&) {
    return;
  }
}

}  // namespace litmus
