// The plain twin of host_cells.
#pragma once

#include <algorithm>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

struct host_cells {  // Never freed.
  host_cells(std::size_t n, int value, sycl::queue& q) : n{n}, data{sycl::malloc_host<int>(n, q)} {
    std::fill_n(data, n, value);
  }
  int* get() const { return data; }
  std::vector<int> values() const { return {data, data + n}; }
  std::size_t n;
  int* data;
};

}  // namespace litmus
