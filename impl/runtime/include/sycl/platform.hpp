#pragma once

#include <sycl/device.hpp>

namespace sycl {

class platform : public detail::handle<platform, detail::platform_state> {
 public:
  platform();
  template <typename Selector, detail::if_selector<Selector> = 0>
  explicit platform(const Selector& selector) : platform(device(selector).get_platform()) {}

  static std::vector<platform> get_platforms();

  backend get_backend() const noexcept;
  std::vector<device> get_devices(info::device_type type = info::device_type::all) const;
  bool has(aspect wanted) const;
  context khr_get_default_context() const;

  template <typename Param>
  typename Param::return_type get_info() const {
    return query(Param{});
  }

 private:
  using handle::handle;
  std::string query(info::platform::name) const;
  std::string query(info::platform::vendor) const;
  std::string query(info::platform::version) const;
  friend detail::internals;
};

}  // namespace sycl

template <>
struct std::hash<sycl::platform> : sycl::detail::identity_hash {};
