// The device under test, and queues on it.
#pragma once

#include <cctype>
#include <exception>
#include <litmus/verdict.hpp>
#include <mutex>
#include <string>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

inline std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

inline std::string type_of(const sycl::device& device) {
  return device.is_cpu() ? "cpu" : device.is_gpu() ? "gpu" : "accelerator";
}

// SYCL_LITMUS_DEVICE is a device type or a part of a name.
inline sycl::device select_device() {
  const std::string wanted = lower_case(environment("SYCL_LITMUS_DEVICE"));
  if (wanted.empty()) return sycl::device{};
  const bool by_type = wanted == "cpu" || wanted == "gpu" || wanted == "accelerator";
  for (const sycl::device& device : sycl::device::get_devices()) {
    const std::string name = lower_case(device.get_info<sycl::info::device::name>());
    if (by_type ? type_of(device) == wanted : name.find(wanted) != std::string::npos) return device;
  }
  unsupported("no device matches '" + wanted + "'");
}

// Never destroyed: the implementation's own statics may go first at exit.
inline const sycl::device& device() {
  static const auto* const selected = new sycl::device{select_device()};
  return *selected;
}

inline sycl::device second_device() {
  for (const sycl::device& other : device().get_platform().get_devices()) {
    if (other != device()) return other;
  }
  unsupported("the platform has no second device");
}

inline void report_async_errors(sycl::exception_list errors) {
  for (const std::exception_ptr& error : errors) {
    try {
      std::rethrow_exception(error);
    } catch (const std::exception& thrown) {
      report("error", std::string{"asynchronous error: "} + thrown.what());
    }
  }
}

// Keeps the queue for good. Destroying one is no rule's subject, and it can deadlock Intel's CPU
// driver, which would then hang a later case.
inline sycl::queue lasting(const sycl::queue& queue) {
  static std::mutex mutex;
  static auto* const queues = new std::vector<sycl::queue>;
  const std::lock_guard<std::mutex> lock{mutex};
  return queues->emplace_back(queue);
}

inline sycl::queue make_queue() { return lasting(sycl::queue{device(), report_async_errors}); }

inline sycl::queue make_in_order_queue() {
  return sycl::queue{device(), report_async_errors, {sycl::property::queue::in_order{}}};
}

// One context serves the whole process, since each new one compiles the kernels again.
inline sycl::queue queue_in_second_context() {
  static const auto* const context = new sycl::context{device()};
  return lasting(sycl::queue{*context, device(), report_async_errors});
}

inline sycl::queue queue_on_second_device() {
  return lasting(sycl::queue{second_device(), report_async_errors});
}

inline bool is_complete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

}  // namespace litmus
