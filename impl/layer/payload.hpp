// The external memory behind a descriptor.
#pragma once

#include "driver.hpp"

namespace layer {

// Where an object's bytes lie in its payload. A buffer is a single row.
struct layout {
  size_t row_bytes;
  size_t rows = 1;
  size_t slices = 1;
  size_t row_pitch = row_bytes;
  size_t slice_pitch = row_pitch * rows;

  size_t packed_bytes() const { return row_bytes * rows * slices; }
};

// A shared mapping, which keeps the memory alive whatever the exporter does
// (extmem.fd.payload-retained).
class payload {
 public:
  // Refuses a descriptor that is closed, too small, or cannot be mapped for writing.
  payload(cl_mem_properties handle, const layout& shape);
  payload(const payload&) = delete;
  payload& operator=(const payload&) = delete;
  ~payload();

  // To be called once nothing can make the import fail any more.
  void take_descriptor();

  size_t packed_bytes() const { return shape_.packed_bytes(); }
  void read(char* packed) const;
  void write(const char* packed);

 private:
  char* row(size_t index) const;

  int descriptor_;
  bool owns_descriptor_ = false;
  layout shape_;
  size_t mapped_bytes_;
  char* mapping_;
};

// Deals with the handle of an import that has failed.
void abandon_handle(cl_mem_properties handle);

}  // namespace layer
