// The plain twin of usm_array.
#pragma once

#include <sycl/sycl.hpp>

namespace litmus {

struct usm_array {  // Never freed.
  usm_array(int* data, sycl::queue&) : data{data} {}
  int* get() const { return data; }
  int* data;
};

}  // namespace litmus
