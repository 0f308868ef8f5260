// The exporter for drivers that take any descriptor they can map.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <litmus/opencl/exporter/external_memory.hpp>
#include <litmus/verdict.hpp>

namespace litmus::opencl {

class memfd_memory final : public external_memory {
 public:
  explicit memfd_memory(size_t size)
      : file_{memfd_create("sycl-litmus", MFD_CLOEXEC)}, size_{static_cast<ssize_t>(size)} {
    if (ftruncate(file_, size_) != 0) litmus::blocked("a memfd could not be made");
  }
  ~memfd_memory() override { close(file_); }

  int new_descriptor() override {
    const int descriptor = fcntl(file_, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0) litmus::blocked("the process is out of descriptors");
    return descriptor;
  }

  bytes read() override {
    bytes contents(size_);
    if (pread(file_, contents.data(), size_, 0) != size_) litmus::blocked("reading a memfd failed");
    return contents;
  }

  void write(const bytes& contents) override {
    if (pwrite(file_, contents.data(), size_, 0) != size_)
      litmus::blocked("writing a memfd failed");
  }

 private:
  int file_;
  ssize_t size_;
};

}  // namespace litmus::opencl
