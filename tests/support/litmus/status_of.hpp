// The status of an event, as a word.
#pragma once

#include <string>
#include <sycl/sycl.hpp>

namespace litmus {

inline std::string status_of(const sycl::event& event) {
  using status = sycl::info::event_command_status;
  const status now = event.get_info<sycl::info::event::command_execution_status>();
  return now == status::submitted ? "submitted" : now == status::running ? "running" : "complete";
}

}  // namespace litmus
