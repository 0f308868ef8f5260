// The side of a shared object that is not OpenCL. Reproducers get it whole, in a file of its own,
// so it uses no other helper.
#pragma once

#include <fcntl.h>
#include <unistd.h>
#include <algorithm>
#include <litmus/opencl/exporter/remote_memory.hpp>
#include <litmus/opencl/exporter/shape.hpp>
#include <memory>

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

using exporter = std::unique_ptr<external_memory> (*)(const device_uuid&, size_t);

// Exported memory for an object of some shape. Contents come and go without their padding.
class outside {
 public:
  outside(cl_device_id device, const opencl::shape& form, exporter allocate = export_memory)
      : shape{form}, memory_{allocate(uuid_of(device), form.allocation_size())} {
    write_fresh();
  }

  // The devices that can import what is exported for `first`, or else for the first of them. What
  // Vulkan exports is good only on the physical device that made it.
  static std::vector<cl_device_id> importers(cl_platform_id platform,
                                             cl_device_id first = nullptr) {
    cl_uint count = 0;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    std::vector<cl_device_id> all(count), found;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, all.data(), nullptr);
    for (cl_device_id each : all) {
      const cl_device_info types = CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR;
      size_t size = 0;
      if (clGetDeviceInfo(each, types, 0, nullptr, &size) != CL_SUCCESS || size == 0) continue;
      if (!first) first = each;
      if (exports_memfd() || uuid_of(each) == uuid_of(first)) found.push_back(each);
    }
    return found;
  }

  // Good for one import. Never closed: after a failed import too, it may belong to OpenCL.
  cl_mem_properties descriptor() { return memory_->new_descriptor(); }

  // One that was good until just now. Its number is too high for another thread to be given it.
  cl_mem_properties closed_descriptor() {
    const int low = memory_->new_descriptor();
    const int high = fcntl(low, F_DUPFD_CLOEXEC, 900);
    close(low);
    if (high < 0) litmus::blocked("the process is out of descriptors");
    close(high);
    return high;
  }

  // One that is open, but stands for no memory.
  static cl_mem_properties pipe_descriptor() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) litmus::blocked("the process is out of descriptors");
    close(ends[1]);
    return ends[0];
  }

  // A file of no bytes.
  static cl_mem_properties empty_descriptor() { return memfd_memory{0}.new_descriptor(); }

  void write(const bytes& contents) {
    bytes padded(shape.allocation_size());
    for (size_t row = 0; row < shape.height * shape.layers; ++row) {
      std::copy_n(&contents[row * shape.row_bytes()], shape.row_bytes(),
                  &padded[shape.offset_of_row(row)]);
    }
    memory_->write(padded);
  }

  bytes write_fresh() {
    bytes contents = fresh_pattern(shape.size());
    write(contents);
    return contents;
  }

  bytes read() {
    const bytes padded = memory_->read();
    bytes contents(shape.size());
    for (size_t row = 0; row < shape.height * shape.layers; ++row) {
      std::copy_n(&padded[shape.offset_of_row(row)], shape.row_bytes(),
                  &contents[row * shape.row_bytes()]);
    }
    return contents;
  }

  // The exporter gives up every reference that it has.
  void let_go() { memory_.reset(); }

  const opencl::shape shape;
  const cl_image_format format = shape.format();
  const cl_image_desc image = shape.description();

 private:
  // All zero without cl_khr_device_uuid.
  static device_uuid uuid_of(cl_device_id device) {
    device_uuid uuid{};
    clGetDeviceInfo(device, CL_DEVICE_UUID_KHR, sizeof uuid, uuid.data(), nullptr);
    return uuid;
  }

  std::unique_ptr<external_memory> memory_;
};

}  // namespace litmus::opencl
