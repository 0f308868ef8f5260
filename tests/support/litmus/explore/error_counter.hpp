// An asynchronous handler that counts planned errors. Its copies share the count.
#pragma once

#include <atomic>
#include <exception>
#include <litmus/explore/planned_error.hpp>
#include <litmus/verdict.hpp>
#include <memory>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus::explore {

struct error_counter {
  void operator()(sycl::exception_list errors) const {
    for (const std::exception_ptr& error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const planned_error&) {
        ++*count;
      } catch (const std::exception& thrown) {
        report("error", std::string{"asynchronous error: "} + thrown.what());
      }
    }
  }

  std::shared_ptr<std::atomic<int>> count = std::make_shared<std::atomic<int>>(0);
};

}  // namespace litmus::explore
