// An out-of-order queue on the device under test.
#pragma once

#include <litmus/device.hpp>
#include <litmus/lasting.hpp>
#include <litmus/report_async_errors.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline sycl::queue make_queue() { return lasting(sycl::queue{device(), report_async_errors}); }

}  // namespace litmus
