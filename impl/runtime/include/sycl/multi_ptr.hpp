#pragma once

#include <sycl/detail/forward.hpp>

namespace sycl {

// Every address space is host memory here, so this is a plain pointer with a longer name.
template <typename T, access::address_space Space,
          access::decorated Decoration = access::decorated::legacy>
class multi_ptr {
 public:
  static constexpr bool is_decorated = Decoration == access::decorated::yes;
  static constexpr access::address_space address_space = Space;
  using value_type = T;
  using pointer = T*;
  using reference = T&;
  using difference_type = std::ptrdiff_t;

  multi_ptr() = default;
  multi_ptr(std::nullptr_t) {}
  explicit multi_ptr(T* address) : address_(address) {}

  T* get() const { return address_; }
  T* get_raw() const { return address_; }
  T* get_decorated() const { return address_; }
  T* operator->() const { return address_; }
  operator T*() const { return address_; }

 private:
  T* address_ = nullptr;
};

template <typename T, access::decorated Decoration = access::decorated::legacy>
using global_ptr = multi_ptr<T, access::address_space::global_space, Decoration>;
template <typename T, access::decorated Decoration = access::decorated::legacy>
using local_ptr = multi_ptr<T, access::address_space::local_space, Decoration>;

}  // namespace sycl
