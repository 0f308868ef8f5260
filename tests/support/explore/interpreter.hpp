// Runs random programs that arrive as lines of text, and reports what each operation shows.
//
// Whoever includes this defines LITMUS_HAS_<FEATURE> as 0 or 1 for each feature of
// explore/features.py, so that an implementation need not have them all.
#pragma once

#include <cstdio>
#include <exception>
#include <explore/fields.hpp>
#include <explore/machine.hpp>
#include <istream>
#include <litmus/device.hpp>
#include <litmus/verdict.hpp>
#include <sstream>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus::explore {

template <class Numbers>
std::string joined(const Numbers& numbers) {
  std::string text;
  for (const int number : numbers) text += ' ' + std::to_string(number);
  return text;
}

// A program is a grace period and a number of steps; a step, whether it may block and an operation.
inline void run(fields& in) {
  machine program{in.number()};
  gate_set& gates = program.gates();
  const auto attempt = [](const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      report("error", std::string{"it threw: "} + error.what());
    }
  };
  attempt([&] {
    for (int step = 0, steps = in.number(); step < steps; ++step) {
      in.flag() ? gates.next_call_may_block() : gates.next_call_should_return();
      const values shown = program.execute(step, in);
      const std::string closed = joined(gates.closed());
      // As report() does, but with no limit on the length.
      std::printf("\n[litmus%s] step: %s |%s |%s\n", event_token, joined(shown).c_str(),
                  closed.c_str(), gates.stalled() ? "stalled" : "");
      std::fflush(stdout);
    }
  });
  attempt([&] { program.finish(); });
}

inline void serve(std::istream& programs) {
  device();
  report("ready", "");
  for (std::string line; std::getline(programs, line);) {
    std::istringstream text{line};
    fields in{text};
    run(in);
    report("done", "");
  }
}

}  // namespace litmus::explore
