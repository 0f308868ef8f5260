#pragma once

#include <sycl/platform.hpp>
#include <sycl/property_list.hpp>

namespace sycl {

class context : public detail::handle<context, detail::context_state>,
                public detail::property_owner<context> {
 public:
  explicit context(const property_list& properties = {});
  explicit context(async_handler handler, const property_list& properties = {});
  explicit context(const device& member, const property_list& properties = {});
  explicit context(const device& member, async_handler handler,
                   const property_list& properties = {});
  explicit context(const platform& owner, const property_list& properties = {});
  explicit context(const platform& owner, async_handler handler,
                   const property_list& properties = {});
  explicit context(const std::vector<device>& members, const property_list& properties = {});
  explicit context(const std::vector<device>& members, async_handler handler,
                   const property_list& properties = {});

  backend get_backend() const noexcept { return get_platform().get_backend(); }
  platform get_platform() const;
  std::vector<device> get_devices() const;

  template <typename Param>
  typename Param::return_type get_info() const {
    return query(Param{});
  }

 private:
  using handle::handle;
  platform query(info::context::platform) const { return get_platform(); }
  std::vector<device> query(info::context::devices) const { return get_devices(); }
  std::vector<memory_order> query(info::context::atomic_memory_order_capabilities) const;
  std::vector<memory_order> query(info::context::atomic_fence_order_capabilities) const;
  std::vector<memory_scope> query(info::context::atomic_memory_scope_capabilities) const;
  std::vector<memory_scope> query(info::context::atomic_fence_scope_capabilities) const;
  const property_list& properties() const;
  friend detail::internals;
};

}  // namespace sycl

template <>
struct std::hash<sycl::context> : sycl::detail::identity_hash {};
