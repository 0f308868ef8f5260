// A queue on another device of the same platform.
#pragma once

#include <litmus/lasting.hpp>
#include <litmus/report_async_errors.hpp>
#include <litmus/second_device.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue queue_on_second_device() {
  return lasting(sycl::queue{second_device(), report_async_errors});
}

}  // namespace litmus
