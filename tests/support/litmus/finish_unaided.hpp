// Only polls the events, so it gives their commands no reason to start.
#pragma once

#include <litmus/control.hpp>
#include <litmus/is_complete.hpp>
#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

inline evidence finish_unaided(const std::vector<sycl::event>& commands) {
  bool finished = true;
  for (const sycl::event& command : commands) {
    finished = finished && eventually([&] { return is_complete(command); });
  }
  return {finished, "the commands finish", "one is still not complete"};
}

}  // namespace litmus
