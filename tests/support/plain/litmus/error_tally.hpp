// The plain twin of error_tally.
#pragma once

#include <algorithm>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

struct error_tally {
  std::vector<std::exception_ptr>* all = new std::vector<std::exception_ptr>;
  sycl::async_handler handler() const {
    return
        [all = all](sycl::exception_list got) { all->insert(all->end(), got.begin(), got.end()); };
  }
  int deliveries() const { return int(all->size()); }
  int distinct() const { return int(std::unique(all->begin(), all->end()) - all->begin()); }
};

}  // namespace litmus
