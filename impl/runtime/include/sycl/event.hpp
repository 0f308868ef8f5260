#pragma once

#include <sycl/detail/handle.hpp>
#include <sycl/info.hpp>

namespace sycl {

class event : public detail::handle<event, detail::command> {
 public:
  event();

  backend get_backend() const noexcept;
  std::vector<event> get_wait_list() const;
  void wait() const;
  void wait_and_throw() const;
  static void wait(const std::vector<event>& events);
  static void wait_and_throw(const std::vector<event>& events);

  template <typename Param>
  typename Param::return_type get_info() const {
    return query(Param{});
  }
  template <typename Param>
  typename Param::return_type get_profiling_info() const {
    return timestamp(Param{});
  }

 private:
  event(std::shared_ptr<detail::command> command, std::shared_ptr<detail::queue_state> queue);
  info::event_command_status query(info::event::command_execution_status) const;
  std::uint64_t timestamp(info::event_profiling::command_submit) const;
  std::uint64_t timestamp(info::event_profiling::command_start) const;
  std::uint64_t timestamp(info::event_profiling::command_end) const;

  std::shared_ptr<detail::queue_state> queue_;  // Where the command's errors are.
  friend handler;
  friend detail::internals;
};

}  // namespace sycl

template <>
struct std::hash<sycl::event> : sycl::detail::identity_hash {};
