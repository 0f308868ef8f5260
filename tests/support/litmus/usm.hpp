// USM for commands to work on.
#pragma once

#include <cstddef>
#include <litmus/queues.hpp>
#include <litmus/verdict.hpp>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus {

inline void require_aspect(const sycl::device& device, sycl::aspect aspect,
                           const std::string& name) {
  if (!device.has(aspect)) unsupported("the device lacks aspect::" + name);
}

// Owns an allocation, and frees it once the queue is done with it.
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

inline void fill_usm_by_kernel(sycl::handler& cgh, int* out, std::size_t count, int value) {
  cgh.parallel_for(sycl::range<1>{count}, [=](sycl::id<1> i) { out[i[0]] = value; });
}

}  // namespace litmus
