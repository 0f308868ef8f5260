// Asking a queue whether it is empty.
#pragma once

#include <litmus/control.hpp>
#include <litmus/gate.hpp>
#include <litmus/progress.hpp>
#include <litmus/verdict.hpp>
#include <string>
#include <sycl/sycl.hpp>
#include <thread>

namespace litmus {

// Asks more than once, since a query may itself change what the queue remembers.
inline evidence answers(bool right, sycl::queue& queue) {
  const std::string expected = right ? "khr_empty() returns true" : "khr_empty() returns false";
  for (int call = 1; call <= 3; ++call) {
    if (static_cast<bool>(queue.khr_empty()) == right) continue;
    return {false, expected,
            "call " + std::to_string(call) + (right ? " gave false" : " gave true")};
  }
  return {true, expected, ""};
}

inline evidence answers_true(sycl::queue& queue) { return answers(true, queue); }

// The same, and the answer does not wait for the gate.
inline evidence answers_at_once(bool right, sycl::queue& queue, gate& closed) {
  if (closed.is_open()) report("blocked", "the gate opened before the queue was asked");
  evidence answer{};
  const evidence prompt =
      closed.lets_through("khr_empty()", [&] { answer = answers(right, queue); });
  return prompt ? answer : prompt;
}

// A wrong answer counts only if the gate then proves to hold the command back.
inline evidence answers_false(sycl::queue& queue, gate& closed, const sycl::event& held) {
  const evidence answer = answers_at_once(false, queue, closed);
  if (!answer && !closed.is_open() && !closed.holds_back(held)) {
    report("blocked", "the command finished although a gate held it");
  }
  return answer;
}

// Spins at first, to return as soon after the change as it can.
inline evidence turns_empty(sycl::queue& queue) {
  bool empty = false;
  for (const time_slice spin{5}; !empty && spin.lasts();) {
    std::this_thread::yield();
    empty = queue.khr_empty();
  }
  empty = empty || eventually([&] { return queue.khr_empty(); });
  return {empty, "polling khr_empty() ends in true", "it stays false"};
}

}  // namespace litmus
