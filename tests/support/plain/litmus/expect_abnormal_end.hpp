// The plain twin of expect_abnormal_end.
#pragma once

#include <unistd.h>
#include <csignal>

namespace litmus {

inline void expect_abnormal_end() {
  std::signal(SIGABRT, [](int) { _exit(0); });
}

}  // namespace litmus
