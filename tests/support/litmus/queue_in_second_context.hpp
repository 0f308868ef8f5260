// A queue on the device under test, outside its default context.
#pragma once

#include <litmus/device.hpp>
#include <litmus/lasting.hpp>
#include <litmus/report_async_errors.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

// One context serves the whole process, since each new one compiles the kernels again.
inline sycl::queue queue_in_second_context() {
  static const auto* const context = new sycl::context{device()};
  return lasting(sycl::queue{*context, device(), report_async_errors});
}

}  // namespace litmus
