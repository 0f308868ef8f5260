// An in-order queue on the device under test.
#pragma once

#include <litmus/device.hpp>
#include <litmus/report_async_errors.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue make_in_order_queue() {
  return sycl::queue{device(), report_async_errors, {sycl::property::queue::in_order{}}};
}

}  // namespace litmus
