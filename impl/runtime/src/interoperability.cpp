#include <sycl/backend.hpp>

#include "state.hpp"

namespace sycl::detail {
namespace {

// api.backend.mismatch
void check_backend(backend actual) {
  if (actual == backend::opencl) return;
  throw exception(errc::backend_mismatch, "The object's backend is not OpenCL");
}

}  // namespace

_cl_device_id* native_handle(const device& object) {
  check_backend(object.get_backend());
  return opencl::retained(*facts_of(object).handle);
}

_cl_context* native_handle(const context& object) {
  check_backend(object.get_backend());
  return opencl::retained(*internals::state(object)->handle);
}

}  // namespace sycl::detail
