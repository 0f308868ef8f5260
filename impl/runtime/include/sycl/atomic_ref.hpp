#pragma once

#include <sycl/detail/forward.hpp>

namespace sycl {

enum class memory_order { relaxed, acquire, release, acq_rel, seq_cst };
enum class memory_scope { work_item, sub_group, work_group, device, system };

inline constexpr auto memory_order_relaxed = memory_order::relaxed;
inline constexpr auto memory_order_acquire = memory_order::acquire;
inline constexpr auto memory_order_release = memory_order::release;
inline constexpr auto memory_order_acq_rel = memory_order::acq_rel;
inline constexpr auto memory_order_seq_cst = memory_order::seq_cst;
inline constexpr auto memory_scope_work_item = memory_scope::work_item;
inline constexpr auto memory_scope_sub_group = memory_scope::sub_group;
inline constexpr auto memory_scope_work_group = memory_scope::work_group;
inline constexpr auto memory_scope_device = memory_scope::device;
inline constexpr auto memory_scope_system = memory_scope::system;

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
