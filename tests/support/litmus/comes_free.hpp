// Checks that the application can take a mutex, at once or soon.
#pragma once

#include <litmus/control.hpp>
#include <litmus/thread.hpp>
#include <litmus/verdict.hpp>
#include <mutex>
#include <string>

namespace litmus {

inline evidence comes_free(std::mutex& mutex, const std::string& when) {
  bool is_free = false;
  // On a new thread: this one may own the mutex, if a call of the runtime has left it locked.
  thread{[&] {
    is_free = eventually([&] { return std::unique_lock{mutex, std::try_to_lock}.owns_lock(); });
  }}.join();
  return {is_free, "the mutex is free " + when, "it stays locked"};
}

}  // namespace litmus
