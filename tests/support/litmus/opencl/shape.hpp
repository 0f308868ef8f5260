// The buffers and images that cases import, and where their bytes lie in external memory.
#pragma once

#include <litmus/opencl/devices.hpp>

namespace litmus::opencl {

// A buffer counts as one row of bytes. Images have four bytes a pixel.
struct shape {
  cl_mem_object_type type;
  size_t row_bytes;
  size_t rows = 1;
  size_t slices = 1;
  size_t row_pitch = 0;  // With zero, the layout of an image is the driver's secret.
  size_t slice_pitch = 0;

  bool is_buffer() const { return type == CL_MEM_OBJECT_BUFFER; }
  size_t size() const { return row_bytes * rows * slices; }
  size_t offset_of_row(size_t row) const {
    return row / rows * slice_pitch + row % rows * row_pitch;
  }
  std::array<size_t, 3> region() const { return {row_bytes / 4, rows, slices}; }

  // Images get room for any padding or tiling that a driver may assume.
  size_t allocation_size() const { return is_buffer() ? size() : size_t{1} << 18; }

  cl_image_desc image_description() const {
    cl_image_desc description{};
    description.image_type = type;
    description.image_width = row_bytes / 4;
    description.image_height = rows;
    description.image_depth = slices;
    description.image_row_pitch = row_pitch;
    description.image_slice_pitch = slice_pitch;
    return description;
  }
};

inline shape buffer(size_t size = 4096) { return {CL_MEM_OBJECT_BUFFER, size}; }

// For cases that do not look at the pixels from outside.
inline shape image() {
  if (!query_value<cl_bool>(clGetDeviceInfo, first_device(), CL_DEVICE_IMAGE_SUPPORT)) {
    litmus::unsupported("the OpenCL device has no images");
  }
  return {CL_MEM_OBJECT_IMAGE2D, 256, 16};
}

// Padding is added to each row, and as one more row to each slice.
inline shape linear_image(cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D, size_t padding = 0) {
  shape linear = image();
  for (cl_device_id device : sharing_devices()) {
    if (!contains(linear_image_types(device).values, CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR)) {
      litmus::unsupported("the layout of imported images is implementation-defined");
    }
  }
  linear.type = type;
  linear.row_pitch = linear.row_bytes + padding;
  if (type == CL_MEM_OBJECT_IMAGE3D) {
    linear.slices = 3;
    linear.slice_pitch = linear.row_pitch * (linear.rows + (padding != 0));
  }
  return linear;
}

}  // namespace litmus::opencl
