#include "import.hpp"

#include "capabilities.hpp"
#include "imported_object.hpp"

namespace layer {
namespace {

// extmem.import.err-list-alone, extmem.import.err-two-handles
void check_properties(const import_request& request) {
  require(!request.handles.empty(), CL_INVALID_PROPERTY);
  require(request.handles.size() <= 1, CL_INVALID_PROPERTY);
  require(request.device_lists <= 1, CL_INVALID_PROPERTY);
  require(request.device_lists == 0 || !request.listed_devices.empty(), CL_INVALID_PROPERTY);
}

// extmem.import.err-host-flags, extmem.import.err-host-ptr
void check_no_host_memory(cl_mem_flags flags, const void* host_ptr) {
  constexpr cl_mem_flags host_flags =
      CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
  require((flags & host_flags) == 0, CL_INVALID_VALUE);
  require(host_ptr == nullptr, CL_INVALID_HOST_PTR);
}

// extmem.import.default-devices, extmem.import.err-foreign-device,
// extmem.import.err-incapable-device
std::vector<cl_device_id> devices_for(const import_request& request, cl_context context) {
  const auto members =
      info_list<cl_device_id>(driver->clGetContextInfo, context, CL_CONTEXT_DEVICES);
  const auto& devices = request.device_lists == 0 ? members : request.listed_devices;
  for (cl_device_id device : devices) {
    require(contains(members, device), CL_INVALID_DEVICE);
    require(can_import(device), CL_INVALID_DEVICE);
  }
  return devices;
}

// An ordinary object of the driver's. It shares nothing with the payload but what hand-offs copy.
struct storage {
  owned_memory memory;
  layout shape{0};
  std::optional<image_region> region;
};

// extmem.import.err-zero-size: the driver refuses that for any buffer.
void allocate_buffer(storage& into, cl_context context, const property_list& properties,
                     cl_mem_flags flags, size_t size) {
  cl_int code = CL_SUCCESS;
  into.memory.reset(driver->clCreateBufferWithProperties(context, properties.data(), flags, size,
                                                         nullptr, &code));
  check(code);
  into.shape = layout{size};
}

image_region region_of(const cl_image_desc& image) {
  switch (image.image_type) {
    case CL_MEM_OBJECT_IMAGE1D:
      return {image.image_width, 1, 1};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {image.image_width, image.image_array_size, 1};
    case CL_MEM_OBJECT_IMAGE2D:
      return {image.image_width, image.image_height, 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {image.image_width, image.image_height, image.image_array_size};
    case CL_MEM_OBJECT_IMAGE3D:
      return {image.image_width, image.image_height, image.image_depth};
    default:
      throw refusal{CL_INVALID_IMAGE_DESCRIPTOR};
  }
}

// A pitch of zero is the implementation's to choose: here it means no padding.
layout layout_of(const cl_image_desc& image, size_t pixel_bytes) {
  auto [width, rows, slices] = region_of(image);
  if (image.image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY) std::swap(rows, slices);
  const size_t row_bytes = width * pixel_bytes;
  const size_t row_pitch = image.image_row_pitch != 0 ? image.image_row_pitch : row_bytes;
  require(row_pitch >= row_bytes && row_pitch % pixel_bytes == 0, CL_INVALID_IMAGE_DESCRIPTOR);
  require(row_pitch <= SIZE_MAX / rows, CL_INVALID_IMAGE_SIZE);

  layout shape{row_bytes, rows, slices, row_pitch};
  if (image.image_slice_pitch != 0) {
    require(image.image_slice_pitch >= shape.slice_pitch, CL_INVALID_IMAGE_DESCRIPTOR);
    require(image.image_slice_pitch % row_pitch == 0, CL_INVALID_IMAGE_DESCRIPTOR);
    shape.slice_pitch = image.image_slice_pitch;
  }
  return shape;
}

void allocate_image(storage& into, cl_context context, const property_list& properties,
                    cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* image) {
  require(image != nullptr && image->mem_object == nullptr, CL_INVALID_IMAGE_DESCRIPTOR);
  into.region = region_of(*image);
  for (const size_t extent : *into.region) require(extent != 0, CL_INVALID_IMAGE_SIZE);

  cl_image_desc packed = *image;  // The pitches describe the payload, not the driver's copy.
  packed.image_row_pitch = packed.image_slice_pitch = 0;
  cl_int code = CL_SUCCESS;
  into.memory.reset(driver->clCreateImageWithProperties(context, properties.data(), flags, format,
                                                        &packed, nullptr, &code));
  check(code);
  into.shape = layout_of(
      *image, info<size_t>(driver->clGetImageInfo, into.memory.get(), CL_IMAGE_ELEMENT_SIZE));
}

// extmem.import.distinct: every import has storage and a record of its own.
template <typename Allocate>
cl_mem import_object(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                     const void* host_ptr, cl_int* error, Allocate allocate) {
  import_request request;
  storage made;
  const cl_int code = error_code_of([&] {
    request = parse_properties(properties);
    check_properties(request);
    check_no_host_memory(flags, host_ptr);
    const std::vector<cl_device_id> devices = devices_for(request, context);
    allocate(made, request.for_driver);
    const auto object =
        std::make_shared<imported_object>(request, devices, made.shape, made.region);
    remember_import(made.memory.get(), object);
    object->external.take_descriptor();
  });
  if (error) *error = code;
  if (code == CL_SUCCESS) return made.memory.give_away();
  if (!request.handles.empty()) abandon_handle(request.handles.front());
  return nullptr;
}

}  // namespace

cl_mem create_buffer(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                     size_t size, void* host_ptr, cl_int* error) {
  if (!asks_for_import(properties)) {
    return driver->clCreateBufferWithProperties(context, properties, flags, size, host_ptr, error);
  }
  return import_object(context, properties, flags, host_ptr, error,
                       [&](storage& into, const property_list& others) {
                         allocate_buffer(into, context, others, flags, size);
                       });
}

cl_mem create_image(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                    const cl_image_format* format, const cl_image_desc* image, void* host_ptr,
                    cl_int* error) {
  if (!asks_for_import(properties)) {
    return driver->clCreateImageWithProperties(context, properties, flags, format, image, host_ptr,
                                               error);
  }
  return import_object(context, properties, flags, host_ptr, error,
                       [&](storage& into, const property_list& others) {
                         allocate_image(into, context, others, flags, format, image);
                       });
}

}  // namespace layer
