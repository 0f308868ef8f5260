#pragma once

#include <type_traits>

namespace sycl {

// For applications to specialise and to ask. Kernels run on the host, so the runtime never asks.
template <typename T>
struct is_device_copyable : std::is_trivially_copyable<T> {};
template <typename T>
inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

}  // namespace sycl
