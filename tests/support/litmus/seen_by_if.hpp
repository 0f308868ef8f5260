// Whether #if sees a feature macro as 1, which it does not where the macro names a constant.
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
};

}  // namespace litmus
