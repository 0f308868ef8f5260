// Checks that a call throws a sycl::exception with a certain code.
#pragma once

#include <litmus/call_ref.hpp>
#include <litmus/verdict.hpp>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus {

inline evidence throws(sycl::errc code, const std::string& name, call_ref<void> call) {
  const std::string expected = "it throws errc::" + name;
  try {
    call();
  } catch (const sycl::exception& error) {
    return {error.code() == sycl::make_error_code(code), expected,
            std::string{"the exception has another code: "} + error.what()};
  }
  return {false, expected, "it returned"};
}

}  // namespace litmus
