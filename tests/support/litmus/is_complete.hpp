// Asks an event, without waiting.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

inline bool is_complete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

}  // namespace litmus
