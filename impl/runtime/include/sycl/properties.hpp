#pragma once

#include <sycl/context.hpp>
#include <sycl/property_list.hpp>

#include <mutex>

namespace sycl {
namespace property {

struct no_init : detail::property_base<detail::property_key::no_init, detail::accessor_tag> {};

namespace queue {
struct in_order : detail::property_base<detail::property_key::in_order, detail::queue_tag> {};
struct enable_profiling
    : detail::property_base<detail::property_key::enable_profiling, detail::queue_tag> {};
}  // namespace queue

namespace buffer {

struct use_host_ptr
    : detail::property_base<detail::property_key::use_host_ptr, detail::buffer_tag> {};

class use_mutex
    : public detail::property_base<detail::property_key::use_mutex, detail::buffer_tag> {
 public:
  use_mutex(std::mutex& mutex) : mutex_(&mutex) {}
  std::mutex* get_mutex_ptr() const { return mutex_; }

 private:
  std::mutex* mutex_;
};

class context_bound
    : public detail::property_base<detail::property_key::context_bound, detail::buffer_tag> {
 public:
  context_bound(context bound) : context_(std::move(bound)) {}
  context get_context() const { return context_; }

 private:
  context context_;
};

}  // namespace buffer
}  // namespace property

inline constexpr property::no_init no_init{};

}  // namespace sycl
