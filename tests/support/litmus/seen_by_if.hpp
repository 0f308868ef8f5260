// What #if makes of a macro, which is 0 where the macro names a constant.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

struct seen_by_if {
#if SYCL_KHR_QUEUE_EMPTY_QUERY == 1
  static constexpr bool empty_query_is_one = true;
#else
  static constexpr bool empty_query_is_one = false;
#endif
#if SYCL_KHR_QUEUE_FLUSH == 1
  static constexpr bool flush_is_one = true;
#else
  static constexpr bool flush_is_one = false;
#endif
#ifdef SYCL_BACKEND_OPENCL
  static constexpr bool opencl_is_defined = true;
#else
  static constexpr bool opencl_is_defined = false;
#endif
#if SYCL_LANGUAGE_VERSION >= 202012L
  static constexpr bool version_is_2020_or_later = true;
#else
  static constexpr bool version_is_2020_or_later = false;
#endif
};

}  // namespace litmus
