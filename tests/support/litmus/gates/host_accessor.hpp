// The best latch: a host accessor, which needs no command to run.
#pragma once

#include <litmus/latch.hpp>
#include <memory>
#include <sycl/sycl.hpp>

namespace litmus::gates {

class host_accessor : public latch {
 public:
  std::shared_ptr<void> lock() override {
    return std::make_shared<sycl::host_accessor<int>>(buffer_);
  }

  sycl::buffer<int>& buffer() override { return buffer_; }

 private:
  sycl::buffer<int> buffer_{sycl::range<1>{1}};
};

inline const bool has_host_accessor = latch_kinds::offer<host_accessor>("host-accessor");

}  // namespace litmus::gates
