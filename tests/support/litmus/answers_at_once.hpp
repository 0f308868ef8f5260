// Checks that a query gives the right answer without waiting for a gate. It asks more than once,
// since a query may itself change what the implementation remembers.
#pragma once

#include <litmus/call_ref.hpp>
#include <litmus/gate.hpp>
#include <litmus/verdict.hpp>
#include <string>

namespace litmus {

inline evidence answers_at_once(bool right, gate& closed, call_ref<bool> query) {
  if (closed.is_open()) report("blocked", "the gate opened before the query");
  int good = 0;
  evidence prompt = closed.lets_through("the query", [&] {
    while (good < 3 && query() == right) ++good;
  });
  if (!prompt) return prompt;
  return {good == 3, right ? "the answer is true" : "the answer is false",
          "call " + std::to_string(good + 1) + (right ? " gave false" : " gave true")};
}

}  // namespace litmus
