// Whether a backend is OpenCL, in an implementation that may lack the enumerator.
#pragma once

namespace litmus {

template <class Backend, class = void>
inline constexpr bool names_opencl = false;
template <class Backend>
inline constexpr bool names_opencl<Backend, decltype(void(Backend::opencl))> = true;

template <class Backend>
bool is_opencl([[maybe_unused]] Backend backend) {
  if constexpr (names_opencl<Backend>) return backend == Backend::opencl;
  return false;
}

}  // namespace litmus
