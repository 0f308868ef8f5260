// The interface of the exporters: memory that belongs to something other than OpenCL.
#pragma once

#include <array>
#include <litmus/verdict.hpp>
#include <vector>

namespace litmus::opencl {

using bytes = std::vector<unsigned char>;

using device_uuid = std::array<unsigned char, 16>;

// One allocation. Reads and writes cover all of it, and have finished when they return.
class external_memory {
 public:
  external_memory() = default;
  external_memory(const external_memory&) = delete;
  external_memory& operator=(const external_memory&) = delete;
  virtual ~external_memory() = default;

  virtual int new_descriptor() = 0;
  virtual bytes read() = 0;
  virtual void write(const bytes& contents) = 0;
};

// A memfd suits only a driver that is known to map its descriptors, so the profile has to ask.
inline bool exports_memfd() { return litmus::environment("SYCL_LITMUS_EXPORTER") == "memfd"; }

}  // namespace litmus::opencl
