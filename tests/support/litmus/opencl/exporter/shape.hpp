// A buffer or an image, and where its bytes lie in external memory.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>

#include <array>
#include <cstddef>

namespace litmus::opencl {

struct shape {
  cl_mem_object_type type;
  size_t width;  // Of a buffer, in bytes.
  size_t height = 1;
  size_t layers = 1;     // The depth, or the size of the array.
  size_t row_pitch = 0;  // With zero, the layout of an image is the driver's secret.
  size_t slice_pitch = 0;
  size_t pixel_bytes = 4;  // Or 16.

  bool is_buffer() const { return type == CL_MEM_OBJECT_BUFFER; }
  size_t row_bytes() const { return is_buffer() ? width : width * pixel_bytes; }
  size_t size() const { return row_bytes() * height * layers; }
  size_t offset_of_row(size_t row) const {
    return row / height * slice_pitch + row % height * row_pitch;
  }

  // Images get room for any padding or tiling that a driver may assume.
  size_t allocation_size() const { return is_buffer() ? size() : size_t{1} << 18; }

  // A buffer with the same contents.
  shape packed() const { return {CL_MEM_OBJECT_BUFFER, size()}; }

  std::array<size_t, 3> region() const {
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) return {width, layers, 1};
    return {width, height, layers};
  }

  cl_image_format format() const {
    if (pixel_bytes == 16) return {CL_RGBA, CL_UNSIGNED_INT32};
    return {CL_RGBA, CL_UNSIGNED_INT8};
  }

  cl_image_desc description() const {
    const bool is_array =
        type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    cl_image_desc image{};
    image.image_type = type;
    image.image_width = width;
    image.image_height = height;
    image.image_depth = is_array ? 1 : layers;
    image.image_array_size = is_array ? layers : 0;
    image.image_row_pitch = row_pitch;
    image.image_slice_pitch = slice_pitch;
    return image;
  }
};

}  // namespace litmus::opencl
