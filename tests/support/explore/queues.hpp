// The queues of a random program, and the one handler that gets all their errors.
#pragma once

#include <atomic>
#include <explore/fields.hpp>
#include <litmus/device.hpp>
#include <litmus/error_tally.hpp>
#include <litmus/lasting.hpp>
#include <litmus/queue_in_second_context.hpp>
#include <litmus/report_async_errors.hpp>
#include <litmus/second_device.hpp>
#include <map>
#include <memory>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus::explore {

class queue_table {
 public:
  sycl::queue& at(int name) { return queues_.at(name); }
  void make(int name, const std::string& kind) { queues_.emplace(name, new_queue(kind)); }
  void copy(int name, int source) { queues_.emplace(name, at(source)); }

  // Until then, any error is a fault.
  void expect_errors() { *errors_are_expected_ = true; }

  // How many have been delivered in all, and how many of them by this call.
  template <class Call>
  values errors_after(const Call& call) {
    const int before = errors_.deliveries();
    call();
    const int after = errors_.deliveries();
    return {after, after - before};
  }

  void drain() {
    for (auto& each : queues_) each.second.wait_and_throw();
  }

 private:
  sycl::queue new_queue(const std::string& kind) const {
    const sycl::async_handler handler = [expected = errors_are_expected_,
                                         count = errors_.handler()](sycl::exception_list errors) {
      *expected ? count(errors) : report_async_errors(errors);
    };
    if (kind == "plain") return lasting(sycl::queue{device(), handler});
    if (kind == "second-device") return lasting(sycl::queue{second_device(), handler});
    if (kind == "second-context") {
      static const auto* const context = new sycl::context{queue_in_second_context().get_context()};
      return lasting(sycl::queue{*context, device(), handler});
    }
    return sycl::queue{device(), handler, {sycl::property::queue::in_order{}}};
  }

  error_tally errors_;
  std::shared_ptr<std::atomic<bool>> errors_are_expected_ =
      std::make_shared<std::atomic<bool>>(false);
  std::map<int, sycl::queue> queues_;
};

}  // namespace litmus::explore
