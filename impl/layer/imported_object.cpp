#include "imported_object.hpp"

#include <map>

#include "settings.hpp"

namespace layer {
namespace {

struct import_registry {
  std::mutex mutex;  // Guards objects.
  std::map<cl_mem, std::shared_ptr<imported_object>> objects;
};

// Never destroyed: the driver's threads may still release objects while the process exits.
import_registry& imports = *new import_registry;

void CL_CALLBACK forget_import(cl_mem memory, void*) {
  const std::lock_guard lock{imports.mutex};
  imports.objects.erase(memory);
}

}  // namespace

imported_object::imported_object(const import_request& request, std::vector<cl_device_id> devices,
                                 const layout& shape, std::optional<image_region> region)
    : properties{request.verbatim},
      devices{std::move(devices)},
      region{region},
      external{request.handles.front(), shape} {}

// extmem.acquire.sees-external, extmem.acquire.all-devices, extmem.acquire.repeated
void imported_object::acquire(cl_device_id device, char* contents) {
  const std::lock_guard lock{mutex_};
  if (contains(owners_, device) && !choices().repeated_hand_off_copies) return;
  external.read(contents);
  owners_ = devices;
}

// extmem.release.publishes, extmem.release.all-devices, extmem.release.repeated
void imported_object::release(cl_device_id device, const char* contents) {
  const std::lock_guard lock{mutex_};
  if (!contains(owners_, device) && !choices().repeated_hand_off_copies) return;
  external.write(contents);
  owners_.clear();
}

void remember_import(cl_mem memory, std::shared_ptr<imported_object> object) {
  check(driver->clSetMemObjectDestructorCallback(memory, forget_import, nullptr));
  const std::lock_guard lock{imports.mutex};
  imports.objects[memory] = std::move(object);
}

std::shared_ptr<imported_object> find_import(cl_mem memory) {
  const std::lock_guard lock{imports.mutex};
  const auto found = imports.objects.find(memory);
  return found == imports.objects.end() ? nullptr : found->second;
}

// extmem.import.properties-echo
cl_int get_mem_object_info(cl_mem memory, cl_mem_info name, size_t capacity, void* value,
                           size_t* size) {
  const auto object = name == CL_MEM_PROPERTIES ? find_import(memory) : nullptr;
  if (!object) return driver->clGetMemObjectInfo(memory, name, capacity, value, size);
  return error_code_of([&] { reply{capacity, value, size}.send(object->properties); });
}

}  // namespace layer
