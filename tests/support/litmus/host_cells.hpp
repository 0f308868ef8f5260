// USM that the host and the device can both reach, and that starts with one value throughout.
#pragma once

#include <algorithm>
#include <cstddef>
#include <litmus/usm_array.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

class host_cells : public usm_array {
 public:
  host_cells(std::size_t count, int value, sycl::queue& queue)
      : usm_array{sycl::malloc_host<int>(count, queue), queue}, count_{count} {
    std::fill_n(get(), count, value);
  }

  std::vector<int> values() const { return {get(), get() + count_}; }

 private:
  std::size_t count_;
};

}  // namespace litmus
