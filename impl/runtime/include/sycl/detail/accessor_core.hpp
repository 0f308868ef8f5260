#pragma once

#include <sycl/detail/buffer_core.hpp>

namespace sycl::detail {

// The arguments of an accessor constructor, without their types.
struct access_request {
  const buffer_core& buffer;
  access_mode mode;
  const property_list& properties;
  range<3> extent;
  id<3> offset;
  target where;
};

// What every kind of accessor does that needs neither its element type nor its dimensions.
class accessor_core {
 public:
  static accessor_core without_buffer();
  static accessor_core placeholder(const access_request& request);
  static accessor_core bound(const access_request& request, handler& group);
  static accessor_core host(const access_request& request);
  static accessor_core local(const range<3>& extent, std::size_t element_size,
                             std::size_t alignment, handler& group);

  accessor_core(const accessor_core& other);
  accessor_core(accessor_core&& other) noexcept;
  accessor_core& operator=(const accessor_core& other);
  accessor_core& operator=(accessor_core&& other) noexcept;
  ~accessor_core();
  void swap(accessor_core& other) noexcept;
  accessor_core as_read_only() const;

  bool is_placeholder() const;
  bool needs_binding() const { return placeholder_; }
  bool writes() const { return writes_; }
  bool empty() const noexcept;
  std::size_t size() const noexcept;
  std::size_t byte_size() const noexcept;
  void* pointer() const noexcept;
  const window& elements() const { return *elements_; }
  const property_list& properties() const;
  const std::shared_ptr<accessor_state>& state() const { return state_; }

 private:
  explicit accessor_core(std::shared_ptr<accessor_state> state);
  static accessor_core of_buffer(const access_request& request);

  std::shared_ptr<accessor_state> state_;
  const window* elements_;  // Inside the state; here so that a subscript needs no call.
  bool placeholder_ = false;
  bool writes_ = false;
};

}  // namespace sycl::detail
