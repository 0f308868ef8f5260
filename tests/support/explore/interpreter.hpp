// Runs random programs that arrive as lines of text, and reports what each operation shows.
//
// Whoever includes this defines LITMUS_HAS_<FEATURE> as 0 or 1 for each feature of
// explore/features.py, so that an implementation need not have them all.
#pragma once

#include <algorithm>
#include <exception>
#include <explore/fields.hpp>
#include <explore/machine.hpp>
#include <istream>
#include <litmus/queues.hpp>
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
      report("step", joined(shown) + " |" + closed + " |" + (gates.stalled() ? "stalled" : ""));
    }
  });
  attempt([&] { program.finish(); });
}

inline void serve(std::istream& programs) {
  std::size_t alignment = 1;
#if LITMUS_HAS_SUB_BUFFER
  for (const sycl::device& each : device().get_platform().get_devices()) {
    const std::size_t bits = each.get_info<sycl::info::device::mem_base_addr_align>();
    alignment = std::max(alignment, bits / 8 / sizeof(int));
  }
#endif
  report("ready", std::to_string(alignment));
  for (std::string line; std::getline(programs, line);) {
    std::istringstream text{line};
    fields in{text};
    run(in);
    report("done", "");
  }
}

}  // namespace litmus::explore
