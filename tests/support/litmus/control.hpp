// Controls, and the two durations that bound a wait.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <litmus/call_ref.hpp>
#include <litmus/verdict.hpp>
#include <string>
#include <thread>

namespace litmus {

// Durations are counted in ticks, not read from a clock: a stalled process uses none up.
inline void tick() { std::this_thread::sleep_for(std::chrono::milliseconds{1}); }

inline int ticks_from(const char* variable, int fallback) {
  const std::string text = environment(variable);
  return text.empty() ? fallback : std::stoi(text);
}

// How long the latest control took.
inline std::atomic<int> control_ticks{0};

inline int least_grace() { return ticks_from("SYCL_LITMUS_GRACE_MS", 30); }

// Time for something that should wait to show that it does not. Too little can only hide a fault.
inline int grace() { return least_grace() + std::min(2 * control_ticks.exchange(0), 200); }

// Time after which something that should not wait is taken to be stuck.
inline int patience() { return ticks_from("SYCL_LITMUS_PATIENCE_MS", 3000) + 10 * control_ticks; }

// Runs the program without the ingredient under test. Whatever goes wrong in here makes the case
// "blocked". It also compiles the kernels and shows how slow the implementation is.
inline void control(call_ref<void> program) {
  using namespace std::chrono;
  report("control", "begins");
  const auto start = steady_clock::now();
  program();
  control_ticks = static_cast<int>((steady_clock::now() - start) / milliseconds{1});
  report("control", "ends");
  report("patience", std::to_string(patience()));  // The time limit of the case grows with it.
}

// Polls until `condition` holds; false if `ticks` run out first.
inline bool eventually(call_ref<bool> condition, int ticks = patience()) {
  for (; ticks > 0; --ticks) {
    if (condition()) return true;
    tick();
  }
  return condition();
}

}  // namespace litmus
