// The plain twin of throws.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

template <class Call> bool throws(sycl::errc code, const char*, Call call) {
  try {
    return call(), false;
  } catch (const sycl::exception& error) { return error.code() == sycl::make_error_code(code); }
}

}  // namespace litmus
