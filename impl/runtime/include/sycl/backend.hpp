#pragma once

#include <sycl/context.hpp>

// NOLINTBEGIN(bugprone-reserved-identifier): what cl_device_id and cl_context point to.
struct _cl_device_id;
struct _cl_context;
// NOLINTEND(bugprone-reserved-identifier)

namespace sycl {
namespace detail {

_cl_device_id* native_handle(const device& object);
_cl_context* native_handle(const context& object);

}  // namespace detail

// The caller releases the handle. That of a sub-device is its root's.
template <backend Backend, typename Object, detail::only_if<Backend == backend::opencl> = 0>
auto get_native(const Object& object) -> decltype(detail::native_handle(object)) {
  return detail::native_handle(object);
}

}  // namespace sycl
