// A user event that holds commands back until the case lets go.
#pragma once

#include <atomic>
#include <functional>
#include <litmus/opencl/rig.hpp>
#include <litmus/opencl/status_of.hpp>
#include <string>
#include <thread>

namespace litmus::opencl {

// No OpenCL object may be released while a user event is unset, so declare it after the rig.
// Should the case get stuck behind it, the gate expires and opens itself.
class gate {
 public:
  explicit gate(rig& cl)
      : event{cl.new_event() = clCreateUserEvent(cl.context, nullptr)},
        cl_{cl},
        spare_queue_{cl.make_queue(cl.device)} {
    if (!event) blocked("making a user event failed");
    keeper_ = std::thread{[this] {
      expired_ = !eventually([this] { return opened_.load(); }, 3 * patience());
      clSetUserEventStatus(event, CL_COMPLETE);
    }};
  }
  gate(const gate&) = delete;
  gate& operator=(const gate&) = delete;
  ~gate() { stop_keeper(); }

  // Makes a call that enqueues behind the gate, and returns its code. A driver may do the waiting
  // inside the call; the gate then opens for it. Either way `meanwhile` runs with the gate shut,
  // once a command that ignores the gate has had time to run.
  cl_int enqueue(const std::function<cl_int()>& call, const std::function<void()>& meanwhile = {}) {
    cl_.flush();
    std::atomic<cl_int> code{pending};
    std::thread caller{[&] { code = call(); }};
    const auto returned = [&] { return code != pending; };
    const auto join = [&] {
      if (!returned()) stop_keeper();
      caller.join();
    };
    try {
      if (eventually(returned, 10 * grace()) && meanwhile) let_others_run();
      if (meanwhile) meanwhile();
    } catch (...) {
      join();
      throw;
    }
    join();
    return code;
  }

  // Gives whatever ignores the gate the time to run. OpenCL does not promise that the markers run
  // meanwhile; where they do, their pace makes up for a busy machine.
  void let_others_run() {
    cl_.flush();
    for (int round = 0; round < 4; ++round) {
      cl_event& marker = cl_.new_event();
      set_up(clEnqueueMarkerWithWaitList(spare_queue_, 0, nullptr, &marker), "enqueueing a marker");
      clFlush(spare_queue_);
      const auto done = [&] { return status_of(marker) <= CL_COMPLETE; };
      if (!eventually(done, 10 * grace())) break;
    }
    eventually([] { return false; }, grace());
  }

  // What was seen earlier counts only once this has returned.
  void open() {
    stop_keeper();
    if (expired_) blocked("the gate expired: a call waited for a user event");
  }

  // Opens the gate, having shown that something did not happen before.
  evidence keeps_back(const std::string& what, const std::function<bool()>& happened) {
    bool early = false;
    if (!opened_) {
      let_others_run();
      early = happened();
    }
    open();
    return {!early, what + " waits for an event that is not complete", "it did not"};
  }

  evidence holds_back(cl_event command) {
    return keeps_back("the command", [command] { return status_of(command) <= CL_COMPLETE; });
  }

  cl_event event;

 private:
  void stop_keeper() {
    opened_ = true;
    if (keeper_.joinable()) keeper_.join();
  }

  static constexpr cl_int pending = CL_INT_MAX;  // No call returns this.
  rig& cl_;
  cl_command_queue spare_queue_;
  std::atomic<bool> opened_{false};
  bool expired_ = false;  // The keeper's, until it is joined.
  std::thread keeper_;
};

}  // namespace litmus::opencl
