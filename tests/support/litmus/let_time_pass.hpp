// Lets enough time pass for any clock to show it.
#pragma once

#include <chrono>
#include <thread>

namespace litmus {

inline void let_time_pass() { std::this_thread::sleep_for(std::chrono::milliseconds{200}); }

}  // namespace litmus
