// An OpenCL layer that adds cl_khr_external_memory and cl_khr_external_memory_opaque_fd, for
// descriptors that can be mapped. This file is its interface to the ICD loader.
#include <CL/cl_layer.h>

#include "capabilities.hpp"
#include "events.hpp"
#include "hand_off.hpp"
#include "import.hpp"
#include "imported_object.hpp"
#include "settings.hpp"

namespace layer {
namespace {

constexpr cl_uint dispatch_entries = sizeof(cl_icd_dispatch) / sizeof(void*);

void* added_function(const char* name) {
  if (std::strcmp(name, "clEnqueueAcquireExternalMemObjectsKHR") == 0) {
    return reinterpret_cast<void*>(enqueue_acquire);
  }
  if (std::strcmp(name, "clEnqueueReleaseExternalMemObjectsKHR") == 0) {
    return reinterpret_cast<void*>(enqueue_release);
  }
  return nullptr;
}

void* get_extension_function(cl_platform_id platform, const char* name) {
  void* added = name ? added_function(name) : nullptr;
  bool offered = false;
  if (added) error_code_of([&] { offered = any_device_can_import(platform); });
  return offered ? added : driver->clGetExtensionFunctionAddressForPlatform(platform, name);
}

// The loader sends the calls that are left null straight to the driver.
constexpr cl_icd_dispatch intercepted_calls() {
  cl_icd_dispatch calls{};
  calls.clGetPlatformInfo = get_platform_info;
  calls.clGetDeviceInfo = get_device_info;
  calls.clGetExtensionFunctionAddressForPlatform = get_extension_function;
  calls.clCreateBufferWithProperties = create_buffer;
  calls.clCreateImageWithProperties = create_image;
  calls.clGetMemObjectInfo = get_mem_object_info;
  calls.clGetEventInfo = get_event_info;
  calls.clRetainEvent = retain_event;
  calls.clReleaseEvent = release_event;
  return calls;
}

constexpr cl_icd_dispatch dispatch = intercepted_calls();

}  // namespace
}  // namespace layer

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, size_t capacity,
                                                     void* value, size_t* size) {
  return layer::error_code_of([&] {
    constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    constexpr char layer_name[] = "sycl-litmus external memory";
    const layer::reply to{capacity, value, size};
    if (name == CL_LAYER_API_VERSION) return to.send(&version, sizeof version);
    layer::require(name == CL_LAYER_NAME, CL_INVALID_VALUE);
    to.send(layer_name, sizeof layer_name);
  });
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint target_entries,
                                                  const cl_icd_dispatch* target,
                                                  cl_uint* layer_entries,
                                                  const cl_icd_dispatch** layer_dispatch) {
  return layer::error_code_of([&] {
    layer::require(target && layer_entries && layer_dispatch, CL_INVALID_VALUE);
    layer::require(target_entries >= layer::dispatch_entries, CL_INVALID_VALUE);
    layer::read_settings();
    layer::driver = target;
    *layer_entries = layer::dispatch_entries;
    *layer_dispatch = &layer::dispatch;
  });
}
