// Polls like eventually(), but spins between its sleeps, to catch a state that lasts a moment.
#pragma once

#include <chrono>
#include <litmus/call_ref.hpp>
#include <litmus/control.hpp>
#include <thread>

namespace litmus {

inline bool turns_true(call_ref<bool> query, int ticks = patience()) {
  using clock = std::chrono::steady_clock;
  std::chrono::microseconds spin{5000};
  const auto spins_to_true = [&] {
    const auto end = clock::now() + spin;
    spin = std::chrono::microseconds{200};
    do {
      if (query()) return true;
    } while (clock::now() < end);
    return false;
  };
  return eventually(spins_to_true, ticks);
}

}  // namespace litmus
