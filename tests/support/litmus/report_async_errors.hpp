// The error handler of a case that expects no error.
#pragma once

#include <exception>
#include <litmus/verdict.hpp>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus {

inline void report_async_errors(sycl::exception_list errors) {
  for (const std::exception_ptr& error : errors) {
    try {
      std::rethrow_exception(error);
    } catch (const std::exception& thrown) {
      report("error", std::string{"asynchronous error: "} + thrown.what());
    }
  }
}

}  // namespace litmus
