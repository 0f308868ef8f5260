// The plain twin of report_async_errors.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

inline void report_async_errors(sycl::exception_list errors) {
  if (errors.size()) std::terminate();
}

}  // namespace litmus
