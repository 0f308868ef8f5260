#include <sycl/platform.hpp>

#include "personality.hpp"
#include "state.hpp"

namespace sycl {
namespace {

using detail::internals;

struct installation {
  std::vector<platform> platforms;
  std::string refusals;
};

platform adopt(detail::opencl::platform_facts facts, backend kind = backend::opencl) {
  auto state = std::make_shared<detail::platform_state>();
  state->facts = std::move(facts);
  state->kind = kind;
  for (const auto& member : state->facts.devices) {
    state->devices.push_back(internals::make<device>(
        std::make_shared<detail::device_state>(detail::device_state{member, state})));
  }
  return internals::make<platform>(state);
}

// A machine such as the rules about platforms and selectors need. The devices work as the real one.
void add_simulated_platforms(std::vector<platform>& platforms) {
  detail::opencl::platform_facts facts = internals::state(platforms.front())->facts;
  detail::opencl::device_facts model = facts.devices.front();
  facts.devices.clear();
  facts.name = "Simulated, empty";
  platforms.insert(platforms.begin(), adopt(facts, backend::ext_litmus_simulated));

  using type = info::device_type;
  for (const type simulated : {type::gpu, type::accelerator, type::gpu, type::custom}) {
    model.name = "Simulated device " + std::to_string(facts.devices.size());
    model.type = simulated;
    model.has_doubles = simulated == type::gpu;
    facts.devices.push_back(model);
  }
  facts.name = "Simulated";
  platforms.push_back(adopt(facts, backend::ext_litmus_simulated));
}

// Never destroyed: commands may still be running when main() returns.
const installation& installed() {
  static const installation* const found = [] {
    detail::choices();  // A misspelt personality is reported here, and not from some destructor.
    detail::opencl::survey survey = detail::opencl::find_platforms();
    auto* result = new installation{{}, survey.refusals};
    for (auto& facts : survey.platforms) result->platforms.push_back(adopt(std::move(facts)));
    if (detail::choices().simulates_platforms && !result->platforms.empty()) {
      add_simulated_platforms(result->platforms);
    }
    return result;
  }();
  return *found;
}

}  // namespace

std::string detail::why_no_device() {
  if (!installed().platforms.empty()) return {};
  return "No usable OpenCL device." + installed().refusals +
         " This runtime needs one with native kernels, such as PoCL's CPU device.";
}

// context.default.shared, context.default.no-handler, context.default.khr
context platform::khr_get_default_context() const {
  detail::platform_state& owner = *state_;
  const std::lock_guard lock(owner.mutex);
  if (!owner.default_context) owner.default_context = internals::state(context(owner.devices));
  return internals::make<context>(owner.default_context);
}

platform::platform() : platform(device().get_platform()) {}

std::vector<platform> platform::get_platforms() { return installed().platforms; }

backend platform::get_backend() const noexcept { return state_->kind; }

// platform.devices.*, platform.empty
std::vector<device> platform::get_devices(info::device_type type) const {
  if (state_->devices.empty()) return {};
  if (type == info::device_type::automatic) return {state_->devices.front()};
  std::vector<device> matching;
  for (const device& member : state_->devices) {
    if (type == info::device_type::all || type == detail::facts_of(member).type) {
      matching.push_back(member);
    }
  }
  return matching;
}

bool platform::has(aspect wanted) const {
  for (const device& member : state_->devices) {
    if (!member.has(wanted)) return false;
  }
  return !state_->devices.empty();
}

std::string platform::query(info::platform::name) const { return state_->facts.name; }
std::string platform::query(info::platform::vendor) const { return state_->facts.vendor; }
std::string platform::query(info::platform::version) const { return state_->facts.version; }

}  // namespace sycl
