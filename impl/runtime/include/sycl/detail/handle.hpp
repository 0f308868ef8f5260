#pragma once

#include <sycl/detail/forward.hpp>

#include <memory>

namespace sycl::detail {

// The library's way past `private`, so that the public classes show only standard members.
struct internals {
  template <typename Object>
  static const auto& state(const Object& object) {
    return object.state_;
  }
  template <typename Object>
  static const auto& core(const Object& object) {
    return object.core_;
  }
  template <typename Object>
  static const void* identity(const Object& object) {
    return object.identity();
  }
  template <typename Object>
  static const auto& properties(const Object& object) {
    return object.properties();
  }
  template <typename Object, typename... Arguments>
  static Object make(Arguments&&... arguments) {
    return Object(std::forward<Arguments>(arguments)...);
  }
};

// Common reference semantics: copies name one object, and compare and hash as that object.
template <typename Derived>
class reference_semantics {
  friend bool operator==(const Derived& left, const Derived& right) {
    return internals::identity(left) == internals::identity(right);
  }
  friend bool operator!=(const Derived& left, const Derived& right) { return !(left == right); }
};

struct identity_hash {
  template <typename Object>
  std::size_t operator()(const Object& object) const {
    return std::hash<const void*>{}(internals::identity(object));
  }
};

// A class that is no more than a shared reference to its state in the library.
template <typename Derived, typename State>
class handle : public reference_semantics<Derived> {
 protected:
  handle() = default;
  explicit handle(std::shared_ptr<State> state) : state_(std::move(state)) {}
  const void* identity() const { return state_.get(); }

  std::shared_ptr<State> state_;
  friend internals;
};

}  // namespace sycl::detail
