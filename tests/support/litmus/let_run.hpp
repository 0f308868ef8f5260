// Gives other threads, and an eager implementation, time to start what they can.
#pragma once

#include <litmus/control.hpp>

namespace litmus {

inline void let_run() {
  for (int ticks = grace(); ticks > 0; --ticks) tick();
}

}  // namespace litmus
