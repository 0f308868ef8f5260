// An error handler that counts. What an error was thrown as need not survive, so it reads none.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <memory>
#include <mutex>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

class error_tally {
 public:
  // It outlives the tally, and any thread may call it.
  sycl::async_handler handler() const {
    return [kept = kept_](sycl::exception_list errors) {
      const std::lock_guard<std::mutex> lock{kept->mutex};
      for (const std::exception_ptr& error : errors) {
        ++kept->deliveries;
        const auto place = std::find(kept->errors.begin(), kept->errors.end(), error);
        if (error && place == kept->errors.end()) kept->errors.push_back(error);
      }
    };
  }

  int deliveries() const {
    const std::lock_guard<std::mutex> lock{kept_->mutex};
    return kept_->deliveries;
  }

  // One that was delivered twice does not make up for one that was lost.
  int distinct() const {
    const std::lock_guard<std::mutex> lock{kept_->mutex};
    return static_cast<int>(kept_->errors.size());
  }

 private:
  struct record {
    std::mutex mutex;  // Guards the members below.
    std::vector<std::exception_ptr> errors;
    int deliveries = 0;
  };

  std::shared_ptr<record> kept_ = std::make_shared<record>();
};

}  // namespace litmus
