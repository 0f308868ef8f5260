#include <sycl/context.hpp>

#include <algorithm>

#include "async_errors.hpp"
#include "personality.hpp"
#include "state.hpp"

namespace sycl {
namespace {

// context.ctor.extra-devices
std::vector<device> default_members() {
  if (detail::choices().context_takes_whole_platform) return platform().get_devices();
  return {device()};
}

}  // namespace

// context.queue.descendant, context.queue.foreign-device, and the same two of alloc.*
std::size_t detail::context_state::index_of(const device& member) const {
  for (auto line = internals::state(member); line != nullptr; line = line->parent) {
    const auto found = std::find(devices.begin(), devices.end(), internals::make<device>(line));
    if (found != devices.end()) return found - devices.begin();
  }
  throw exception(errc::invalid, "The device is not in the context");
}

detail::context_state::~context_state() {
  for (const std::exception_ptr& error : errors) print_error(error);
  for (void* freed : quarantine) opencl::free_svm(*handle, freed);
}

context::context(const property_list& properties) : context(async_handler(), properties) {}

context::context(async_handler handler, const property_list& properties)
    : context(default_members(), std::move(handler), properties) {}

context::context(const device& member, const property_list& properties)
    : context(member, async_handler(), properties) {}

context::context(const device& member, async_handler handler, const property_list& properties)
    : context(std::vector{member}, std::move(handler), properties) {}

context::context(const platform& owner, const property_list& properties)
    : context(owner, async_handler(), properties) {}

context::context(const platform& owner, async_handler handler, const property_list& properties)
    : context(owner.get_devices(), std::move(handler), properties) {}

context::context(const std::vector<device>& members, const property_list& properties)
    : context(members, async_handler(), properties) {}

context::context(const std::vector<device>& members, async_handler handler,
                 const property_list& properties)
    : handle(std::make_shared<detail::context_state>()) {
  if (members.empty()) throw exception(errc::invalid, "A context needs at least one device");
  std::vector<const detail::opencl::device*> handles;
  for (const device& member : members) {
    if (member.get_platform() != members.front().get_platform()) {
      throw exception(errc::invalid, "The devices of a context must be of one platform");
    }
    if (std::count(state_->devices.begin(), state_->devices.end(), member) != 0) continue;
    state_->devices.push_back(member);
    handles.push_back(detail::facts_of(member).handle.get());
  }
  state_->handler = std::move(handler);
  state_->properties = properties;
  state_->handle = detail::opencl::create_context(handles);
}

platform context::get_platform() const { return state_->devices.front().get_platform(); }
std::vector<device> context::get_devices() const { return state_->devices; }
const property_list& context::properties() const { return state_->properties; }

}  // namespace sycl
