// A user event that holds commands back until the case lets go.
#pragma once

#include <atomic>
#include <litmus/opencl/commands.hpp>
#include <thread>

namespace litmus::opencl {

// No OpenCL object may be released while a user event is unset, so declare it after the rig.
// A driver that blocks in an enqueue would never come back, so the gate opens itself in the end.
class user_gate {
 public:
  explicit user_gate(rig& cl)
      : event{cl.user_event()}, cl_{cl}, spare_queue_{cl.make_queue(first_device())} {
    keeper_ = std::thread{[this] {
      expired_ = !litmus::eventually([this] { return opened_.load(); }, 3 * litmus::patience());
      clSetUserEventStatus(event, CL_COMPLETE);
    }};
  }
  user_gate(const user_gate&) = delete;
  user_gate& operator=(const user_gate&) = delete;
  ~user_gate() { stop_keeper(); }

  // Gives whatever ignores the gate the time to run. OpenCL does not promise that the marker runs
  // meanwhile; where it does, its pace shows how busy the machine is.
  void let_others_run() {
    cl_.flush();
    for (int round = 0; round < 4; ++round) {
      cl_event& marker = cl_.new_event();
      set_up(clEnqueueMarkerWithWaitList(spare_queue_, 0, nullptr, &marker), "enqueueing a marker");
      clFlush(spare_queue_);
      if (!litmus::eventually([&] { return status_of(marker) <= CL_COMPLETE; }, 500)) break;
    }
    litmus::eventually([] { return false; }, litmus::grace());
  }

  // What was seen earlier counts only once this has returned.
  void open() {
    stop_keeper();
    if (expired_) litmus::blocked("the gate expired: a call waited for a user event");
  }

  // Opens the gate, having shown that the command did not finish before.
  litmus::evidence holds_back(cl_event command) {
    let_others_run();
    const bool finished = status_of(command) <= CL_COMPLETE;
    open();
    return {!finished, "the command waits for an event that is not complete", "it finished"};
  }

  cl_event event;

 private:
  void stop_keeper() {
    opened_ = true;
    if (keeper_.joinable()) keeper_.join();
  }

  rig& cl_;
  cl_command_queue spare_queue_;
  std::atomic<bool> opened_{false};
  bool expired_ = false;  // The keeper's, until it is joined.
  std::thread keeper_;
};

}  // namespace litmus::opencl
