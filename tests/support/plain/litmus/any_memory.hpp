// The plain twin of any_memory.
#pragma once

#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

struct any_memory {  // Never freed.
  using bytes = std::vector<unsigned char>;
  any_memory(sycl::usm::alloc kind, size_t size, sycl::queue& queue) : size{size}, queue{queue} {
    data = kind == sycl::usm::alloc::unknown ? operator new(size) : sycl::malloc(size, queue, kind);
  }
  unsigned char* get() const { return static_cast<unsigned char*>(data); }
  void set(const bytes& values) const { queue.memcpy(data, values.data(), size).wait(); }
  bytes values() const {
    bytes values(size);
    return queue.memcpy(values.data(), data, size).wait(), values;
  }
  size_t size;
  sycl::queue& queue;
  void* data;
};

}  // namespace litmus
