// A second thread for a case.
#pragma once

#include <exception>
#include <functional>
#include <litmus/verdict.hpp>
#include <string>
#include <thread>
#include <utility>

namespace litmus {

// Runs `work` at once and joins at the end of the scope. `work` must not use CHECK.
class thread {
 public:
  explicit thread(std::function<void()> work)
      : thread_{[work = std::move(work)] {
          try {
            work();
          } catch (const std::exception& error) {
            report("error", std::string{"a second thread threw: "} + error.what());
          }
        }} {}

  ~thread() { join(); }

  void join() {
    if (thread_.joinable()) thread_.join();
  }

 private:
  std::thread thread_;
};

}  // namespace litmus
