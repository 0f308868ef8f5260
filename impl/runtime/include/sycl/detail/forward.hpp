#pragma once

#include <sycl/access.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

class context;
class device;
class event;
class handler;
class platform;
class queue;

template <typename T>
class buffer_allocator;

namespace detail {
struct accessor_state;
class buffer_state;
struct command;
struct context_state;
struct device_state;
struct platform_state;
struct queue_state;

template <typename T>
inline constexpr access_mode default_mode =
    std::is_const_v<T> ? access_mode::read : access_mode::read_write;

template <bool Condition>
using only_if = std::enable_if_t<Condition, int>;

// Stands in for the type of a conversion or a parameter that a specialisation does not offer.
struct unavailable;
}  // namespace detail

template <typename T, int Dimensions = 1,
          typename AllocatorT = buffer_allocator<std::remove_const_t<T>>>
class buffer;

template <typename DataT, int Dimensions = 1, access_mode Mode = detail::default_mode<DataT>,
          target Target = target::device,
          access::placeholder IsPlaceholder = access::placeholder::false_t>
class accessor;

template <typename DataT, int Dimensions = 1, access_mode Mode = detail::default_mode<DataT>>
class host_accessor;

template <typename DataT, int Dimensions = 1>
class local_accessor;

}  // namespace sycl
