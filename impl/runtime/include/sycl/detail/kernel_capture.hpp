#pragma once

#include <sycl/detail/forward.hpp>

namespace sycl::detail {

// Lives while a kernel is copied into its command. The accessors that this thread copies meanwhile
// are the kernel's arguments, so they reach the context's copy of their buffer, if it has its own.
class kernel_capture {
 public:
  explicit kernel_capture(command& group);
  kernel_capture(const kernel_capture&) = delete;
  kernel_capture& operator=(const kernel_capture&) = delete;
  ~kernel_capture();

 private:
  command* outer_;
};

}  // namespace sycl::detail
