// Owns a USM allocation, and frees it once the queue is done with it.
#pragma once

#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

class usm_array {
 public:
  usm_array(int* allocated, sycl::queue& queue) : data_{allocated}, queue_{queue} {
    if (data_ == nullptr) blocked("a USM allocation failed");
  }

  usm_array(const usm_array&) = delete;
  usm_array& operator=(const usm_array&) = delete;

  ~usm_array() {
    queue_.wait();
    sycl::free(data_, queue_);
  }

  int* get() const { return data_; }

 private:
  int* data_;
  sycl::queue& queue_;
};

}  // namespace litmus
