#include <sycl/exception.hpp>
#include <sycl/property_list.hpp>

namespace sycl {

struct property_list::entry {
  detail::property_key key;
  std::shared_ptr<const void> value;
};

property_list::property_list() = default;
property_list::property_list(const property_list& other) = default;
property_list& property_list::operator=(const property_list& other) = default;
property_list::~property_list() = default;

void property_list::add(detail::property_key key, std::shared_ptr<const void> value) {
  entries_.push_back({key, std::move(value)});
}

const void* property_list::find(detail::property_key key) const noexcept {
  for (const entry& given : entries_) {
    if (given.key == key) return given.value.get();
  }
  return nullptr;
}

const void* property_list::get(detail::property_key key) const {
  if (const void* value = find(key)) return value;
  throw exception(errc::invalid, "The object was not constructed with that property");
}

}  // namespace sycl
