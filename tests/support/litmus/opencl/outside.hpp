// The side of a shared object that is not OpenCL, and the data that crosses over.
#pragma once

#include <litmus/opencl/remote_memory.hpp>
#include <litmus/opencl/shape.hpp>

namespace litmus::opencl {

// Every byte differs from that of the 250 patterns before, so stale memory cannot pass for new,
// and the prime period shows a shifted row.
inline bytes fresh_pattern(size_t size) {
  static size_t patterns = 0;
  ++patterns;
  bytes pattern(size);
  for (size_t at = 0; at < size; ++at) pattern[at] = 1 + (patterns + at + at / 251) % 251;
  return pattern;
}

inline litmus::evidence same_bytes(const bytes& seen, const bytes& written) {
  size_t wrong = 0;
  size_t first = 0;
  for (size_t at = 0; at < written.size(); ++at) {
    if (seen.at(at) != written[at] && wrong++ == 0) first = at;
  }
  return {wrong == 0, "the " + std::to_string(written.size()) + " bytes last written are seen",
          std::to_string(wrong) + " differ, the first at offset " + std::to_string(first)};
}

using exporter = std::unique_ptr<external_memory> (*)(const device_uuid&, size_t);

// Exported memory for an object of some shape. Contents come and go without their padding.
class outside {
 public:
  explicit outside(const opencl::shape& form, exporter allocate = export_memory)
      : shape{form},
        size_{form.allocation_size()},
        memory_{allocate(uuid_of(first_device()), size_)} {
    write_fresh();
  }

  // Good for one import. Never closed: after a failed import too, it may belong to OpenCL.
  cl_mem_properties descriptor() { return memory_->new_descriptor(); }

  bytes write_fresh() {
    bytes contents = fresh_pattern(shape.size());
    bytes padded(size_);
    for (size_t row = 0; row < shape.rows * shape.slices; ++row) {
      std::copy_n(&contents[row * shape.row_bytes], shape.row_bytes,
                  &padded[shape.offset_of_row(row)]);
    }
    memory_->write(padded);
    return contents;
  }

  bytes read() {
    const bytes padded = memory_->read();
    bytes contents(shape.size());
    for (size_t row = 0; row < shape.rows * shape.slices; ++row) {
      std::copy_n(&padded[shape.offset_of_row(row)], shape.row_bytes,
                  &contents[row * shape.row_bytes]);
    }
    return contents;
  }

  // The exporter gives up every reference that it has.
  void let_go() { memory_.reset(); }

  const opencl::shape shape;

 private:
  size_t size_;
  std::unique_ptr<external_memory> memory_;
};

}  // namespace litmus::opencl
