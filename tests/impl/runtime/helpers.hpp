#pragma once

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <optional>
#include <vector>

// Tags: [portable] holds under every personality; [.name] holds under that one alone; an untagged
// test describes the default.

// Holds back each command that is passed to hold(), until open().
class gate {
 public:
  void hold(sycl::handler& group) { sycl::accessor{buffer_, group, sycl::read_only}; }
  void open() { lock_.reset(); }

 private:
  sycl::buffer<int> buffer_{1};
  std::optional<sycl::host_accessor<int>> lock_{std::in_place, buffer_};
};

inline bool is_complete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

template <typename Buffer>
sycl::event add(sycl::queue& queue, Buffer& buffer, int amount, gate* held_by = nullptr) {
  return queue.submit([&](sycl::handler& group) {
    if (held_by != nullptr) held_by->hold(group);
    const sycl::accessor values{buffer, group};
    group.parallel_for(buffer.get_range(), [=](auto item) { values[item] += amount; });
  });
}

template <typename Buffer>
std::vector<int> contents(Buffer& buffer) {
  const sycl::host_accessor values{buffer, sycl::read_only};
  return {values.begin(), values.end()};
}

template <typename Action>
sycl::errc error_of(Action action) {
  try {
    action();
  } catch (const sycl::exception& error) {
    return static_cast<sycl::errc>(error.code().value());
  }
  return sycl::errc::success;
}

// An async_handler that keeps each error's message.
inline sycl::async_handler collect_into(std::vector<std::string>& messages) {
  return [&messages](const sycl::exception_list& errors) {
    for (const std::exception_ptr& error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const std::exception& caught) {
        messages.emplace_back(caught.what());
      }
    }
  };
}
