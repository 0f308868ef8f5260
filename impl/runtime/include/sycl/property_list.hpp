#pragma once

#include <sycl/detail/handle.hpp>

#include <vector>

namespace sycl {
namespace detail {

enum class property_key {
  no_init,
  in_order,
  enable_profiling,
  use_host_ptr,
  use_mutex,
  context_bound
};

struct property_tag {};

// Base of the property `Key`, which applies to the classes that carry `OwnerTag`.
template <property_key Key, typename OwnerTag>
struct property_base : property_tag {
  static constexpr property_key key = Key;
  using owner_tag = OwnerTag;
};

struct accessor_tag {};
struct buffer_tag {};
struct queue_tag {};

}  // namespace detail

template <typename Property>
struct is_property : std::is_base_of<detail::property_tag, Property> {};
template <typename Property>
inline constexpr bool is_property_v = is_property<Property>::value;

template <typename Property, typename Object>
struct is_property_of : std::is_base_of<typename Property::owner_tag, Object> {};
template <typename Property, typename Object>
inline constexpr bool is_property_of_v = is_property_of<Property, Object>::value;

class property_list {
 public:
  property_list();
  property_list(const property_list& other);
  property_list& operator=(const property_list& other);
  ~property_list();

  template <typename... Properties, detail::only_if<(is_property_v<Properties> && ...)> = 0>
  property_list(Properties... properties) : property_list() {
    (add(Properties::key, std::make_shared<Properties>(properties)), ...);
  }

  template <typename Property>
  bool has_property() const noexcept {
    return find(Property::key) != nullptr;
  }
  template <typename Property>
  Property get_property() const {
    return *static_cast<const Property*>(get(Property::key));
  }

 private:
  struct entry;
  void add(detail::property_key key, std::shared_ptr<const void> value);
  const void* find(detail::property_key key) const noexcept;
  const void* get(detail::property_key key) const;

  std::vector<entry> entries_;
};

namespace detail {

// The property interface of a class that has a private `properties()`.
template <typename Derived>
class property_owner {
 public:
  template <typename Property>
  bool has_property() const noexcept {
    return list().template has_property<Property>();
  }
  template <typename Property>
  Property get_property() const {
    return list().template get_property<Property>();
  }

 private:
  const property_list& list() const {
    return internals::properties(static_cast<const Derived&>(*this));
  }
};

}  // namespace detail
}  // namespace sycl
