// Bytes in USM of any kind, or for `unknown` in ordinary memory, which the host can set and read.
#pragma once

#include <cstddef>
#include <cstring>
#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

class any_memory {
  using bytes = std::vector<unsigned char>;
  using alloc = sycl::usm::alloc;

 public:
  any_memory(alloc kind, std::size_t size, sycl::queue& queue)
      : kind_{kind}, size_{size}, queue_{queue}, data_{allocate()} {
    if (data_ == nullptr) blocked("a USM allocation failed");
  }

  any_memory(const any_memory&) = delete;
  any_memory& operator=(const any_memory&) = delete;

  ~any_memory() {
    queue_.wait();
    if (kind_ != alloc::unknown) sycl::free(data_, queue_);
  }

  unsigned char* get() const { return data_; }
  void set(const bytes& values) const { move(data_, values.data()); }
  bytes values() const {
    bytes values(size_);
    move(values.data(), data_);
    return values;
  }

 private:
  unsigned char* allocate() {
    if (kind_ == alloc::host) return sycl::malloc_host<unsigned char>(size_, queue_);
    if (kind_ == alloc::shared) return sycl::malloc_shared<unsigned char>(size_, queue_);
    if (kind_ == alloc::device) return sycl::malloc_device<unsigned char>(size_, queue_);
    ordinary_.resize(size_);
    return ordinary_.data();
  }

  void move(void* to, const void* from) const {
    if (kind_ != alloc::device) return static_cast<void>(std::memcpy(to, from, size_));
    queue_.submit([&](sycl::handler& cgh) { cgh.memcpy(to, from, size_); }).wait();
    queue_.wait();  // One wait that works is enough: there are rules for each.
  }

  alloc kind_;
  std::size_t size_;
  sycl::queue& queue_;
  bytes ordinary_;
  unsigned char* data_;
};

}  // namespace litmus
