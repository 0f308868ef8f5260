// A user event that holds commands back until the case lets go.
#pragma once

#include <unistd.h>
#include <future>
#include <litmus/opencl/rig.hpp>
#include <utility>

namespace litmus::opencl {

struct gate {
  rig& cl;
  cl_event event = clCreateUserEvent(cl.context, nullptr);
  bool shut = true;
  ~gate() { open(); }
  void open() {
    if (std::exchange(shut, false)) clSetUserEventStatus(event, CL_COMPLETE);
  }
  void let_others_run() { sleep(1); }
  template <class Call, class F = void (*)()> int enqueue(Call call, F meanwhile = [] {}) {
    auto code = std::async(std::launch::async, call);  // A driver may wait inside the call.
    sleep(1), meanwhile();
    if (code.wait_for(std::chrono::seconds{1}) == std::future_status::timeout) open();
    return code.get();
  }
  template <class F> bool keeps_back(const char*, F happened) {
    const bool held = !shut || (sleep(1), !happened());
    return open(), held;
  }
  bool holds_back(cl_event command, cl_int status = CL_QUEUED) {
    sleep(1), clGetEventInfo(command, CL_EVENT_COMMAND_EXECUTION_STATUS, 4, &status, nullptr);
    return !shut || (open(), status > CL_COMPLETE);
  }
};

}  // namespace litmus::opencl
