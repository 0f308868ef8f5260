#pragma once

#include <functional>
#include <memory>

namespace sycl::detail {

// Runs `job` on the runtime's own threads. They grow in number, so a job may block for ever.
void run_in_background(std::function<void()> job);

// True while this thread is one of OpenCL's, inside a native kernel.
inline thread_local bool on_device_thread = false;

// Deletes an object whose destructor runs user code or releases OpenCL handles. OpenCL has few
// threads, and the handles may be those of the running kernel, so that is never done on one of
// them.
struct off_device_delete {
  template <typename T>
  void operator()(T* object) const {
    if (on_device_thread) {
      run_in_background([object] { delete object; });
    } else {
      delete object;
    }
  }
};

}  // namespace sycl::detail
