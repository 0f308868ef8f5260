#include "payload.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>

#include "settings.hpp"

namespace layer {
namespace {

// A property has 64 bits: cutting it down could name somebody else's descriptor.
int descriptor_in(cl_mem_properties handle) {
  return handle <= INT_MAX ? static_cast<int>(handle) : -1;
}

size_t extent_of(const layout& shape) {
  size_t bytes = 0;
  require(!__builtin_mul_overflow(shape.slice_pitch, shape.slices, &bytes), CL_INVALID_IMAGE_SIZE);
  return bytes;
}

// extmem.import.err-bad-handle
char* map(int descriptor, size_t bytes) {
  struct stat file{};
  const bool large_enough =
      fstat(descriptor, &file) == 0 && static_cast<size_t>(file.st_size) >= bytes;
  require(large_enough, choices().bad_handle_error);
  void* mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  require(mapping != MAP_FAILED, choices().bad_handle_error);
  return static_cast<char*>(mapping);
}

}  // namespace

payload::payload(cl_mem_properties handle, const layout& shape)
    : descriptor_{descriptor_in(handle)},
      shape_{shape},
      mapped_bytes_{extent_of(shape)},
      mapping_{map(descriptor_, mapped_bytes_)} {}

payload::~payload() {
  munmap(mapping_, mapped_bytes_);
  if (owns_descriptor_) close(descriptor_);
}

// extmem.fd.close-time
void payload::take_descriptor() {
  if (choices().import_closes_descriptor) {
    close(descriptor_);
  } else {
    owns_descriptor_ = true;
  }
}

void abandon_handle(cl_mem_properties handle) {
  if (choices().failed_import_closes_descriptor) close(descriptor_in(handle));
}

char* payload::row(size_t index) const {
  return mapping_ + index / shape_.rows * shape_.slice_pitch +
         index % shape_.rows * shape_.row_pitch;
}

void payload::read(char* packed) const {
  for (size_t index = 0; index < shape_.rows * shape_.slices; ++index) {
    std::memcpy(packed + index * shape_.row_bytes, row(index), shape_.row_bytes);
  }
}

void payload::write(const char* packed) {
  for (size_t index = 0; index < shape_.rows * shape_.slices; ++index) {
    std::memcpy(row(index), packed + index * shape_.row_bytes, shape_.row_bytes);
  }
}

}  // namespace layer
