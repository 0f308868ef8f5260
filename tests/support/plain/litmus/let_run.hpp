// The plain twin of let_run.
#pragma once

#include <chrono>
#include <thread>

namespace litmus {

inline void let_run() { std::this_thread::sleep_for(std::chrono::milliseconds{200}); }

}  // namespace litmus
