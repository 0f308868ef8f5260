// A command of a random program, with the memory that it needs until the program ends.
#pragma once

#include <explore/fields.hpp>
#include <future>
#include <optional>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus::explore {

struct command {
  bool on_host() const { return action.find("task") != std::string::npos; }

  std::string action;
  int value = 0;
  int byte = 0;
  std::shared_future<void> barrier;  // Of a blocking task.
  values host;                       // One side of a copy.
  std::optional<sycl::buffer<int, 1>> result;
  sycl::event event;
};

template <bool OnHost, class Body>
void launch(sycl::handler& cgh, const command& work, Body body) {
  if constexpr (OnHost) {
#if LITMUS_HAS_HOST_TASK
    cgh.host_task([body, barrier = work.barrier] {
      if (barrier.valid()) barrier.wait();
      body();
    });
#endif
  } else {
    cgh.single_task(body);
  }
}

}  // namespace litmus::explore
