// A user event that holds commands back until the case lets go.
#pragma once

#include <functional>
#include <future>
#include <litmus/opencl/rig.hpp>
#include <litmus/opencl/status_of.hpp>
#include <thread>

namespace litmus::opencl {

struct user_gate {
  rig& cl;
  cl_event event = clCreateUserEvent(cl.context, nullptr);
  ~user_gate() { open(); }
  void open() {
    if (status_of(event) > CL_COMPLETE) clSetUserEventStatus(event, CL_COMPLETE);
  }
  void let_others_run() { std::this_thread::sleep_for(std::chrono::seconds{1}); }
  cl_int enqueue(std::function<cl_int()> call, std::function<void()> meanwhile = [] {}) {
    auto code = std::async(std::launch::async, call);  // A driver may wait inside the call.
    let_others_run(), meanwhile();
    if (code.wait_for(std::chrono::seconds{1}) != std::future_status::ready) open();
    return code.get();
  }
  bool holds_back(const char*, std::function<bool()> happened) {
    const bool early = (let_others_run(), happened()) && status_of(event) > CL_COMPLETE;
    return open(), !early;
  }
  bool holds_back(cl_event command) {
    return holds_back("", [=] { return status_of(command) <= 0; });
  }
};

}  // namespace litmus::opencl
