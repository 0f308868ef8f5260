#pragma once

#include <sycl/detail/forward.hpp>
#include <sycl/memory_model.hpp>

namespace sycl {

// Always sequentially consistent across the system, which satisfies any order and scope.
template <typename T, memory_order Order, memory_scope Scope,
          access::address_space Space = access::address_space::generic_space>
class atomic_ref {
  static_assert(std::is_integral_v<T>, "this runtime has atomics for integers only");

 public:
  using value_type = T;

  explicit atomic_ref(T& object) : object_(&object) {}
  atomic_ref(const atomic_ref&) noexcept = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  T load(memory_order = Order, memory_scope = Scope) const noexcept {
    return __atomic_load_n(object_, __ATOMIC_SEQ_CST);
  }
  void store(T value, memory_order = Order, memory_scope = Scope) const noexcept {
    __atomic_store_n(object_, value, __ATOMIC_SEQ_CST);
  }
  T exchange(T value, memory_order = Order, memory_scope = Scope) const noexcept {
    return __atomic_exchange_n(object_, value, __ATOMIC_SEQ_CST);
  }
  T fetch_add(T value, memory_order = Order, memory_scope = Scope) const noexcept {
    return __atomic_fetch_add(object_, value, __ATOMIC_SEQ_CST);
  }
  T fetch_sub(T value, memory_order = Order, memory_scope = Scope) const noexcept {
    return __atomic_fetch_sub(object_, value, __ATOMIC_SEQ_CST);
  }
  operator T() const noexcept { return load(); }
  T operator+=(T value) const noexcept { return fetch_add(value) + value; }
  T operator++() const noexcept { return fetch_add(1) + 1; }
  T operator++(int) const noexcept { return fetch_add(1); }

 private:
  T* object_;
};

}  // namespace sycl
