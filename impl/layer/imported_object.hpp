// What the layer knows of a memory object that was made from a descriptor.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>

#include "payload.hpp"
#include "properties.hpp"

namespace layer {

// The region of a whole image, as the copy commands take it.
using image_region = std::array<size_t, 3>;

class imported_object {
 public:
  imported_object(const import_request& request, std::vector<cl_device_id> devices,
                  const layout& shape, std::optional<image_region> region);

  // These run inside the commands, so ownership follows the order of execution, not of enqueueing.
  // `contents` is a packed copy of the object.
  void acquire(cl_device_id device, char* contents);
  void release(cl_device_id device, const char* contents);

  const property_list properties;
  const std::vector<cl_device_id> devices;
  const std::optional<image_region> region;  // None for a buffer.
  payload external;

 private:
  std::mutex mutex_;                  // Guards owners_ and the bytes of the payload.
  std::vector<cl_device_id> owners_;  // The devices for which the object is acquired.
};

// Keeps the record until the driver destroys `memory`.
void remember_import(cl_mem memory, std::shared_ptr<imported_object> object);

// Null for anything but a live import. The handle is not dereferenced.
std::shared_ptr<imported_object> find_import(cl_mem memory);

clGetMemObjectInfo_t get_mem_object_info;

}  // namespace layer
