#include "migration.hpp"

#include <sycl/detail/kernel_capture.hpp>
#include <sycl/properties.hpp>

#include <utility>

#include "accessor_state.hpp"
#include "buffer_state.hpp"
#include "state.hpp"

namespace sycl::detail {
namespace {

thread_local command* capturing_kernel = nullptr;

// access.write.preserves: to be write-only is not enough.
bool discards(const access_request& request) {
  return request.properties.has_property<property::no_init>() ||
         request.mode == access_mode::discard_write ||
         request.mode == access_mode::discard_read_write;
}

bool has_replicas(const accessor_core& accessor) {
  return accessor.state() && accessor.state()->memory && accessor.state()->memory->copies;
}

const replica* copy_for(const command& user, replicas& copies) {
  if (!user.on_device() || user.updates_host) return replicas::host;
  return &copies.in_context(user.queue->context);
}

// A no_init accessor that was converted to a read-only one needs its elements after all.
void fetch_kept_bytes(const command& user, const requirement& needed) {
  replicas& copies = *needed.memory->copies;
  const replica* target = copy_for(user, copies);
  if (!needed.writes || needed.discarded.size() == 0) return copies.fetch(target, needed.bytes);
  copies.fetch(target, {needed.bytes.begin, needed.discarded.begin});
  copies.fetch(target, {needed.discarded.end, needed.bytes.end});
}

}  // namespace

// access.no-init.ranged: only elements inside the range. One with gaps would cost a transfer for
// each gap, so it discards nothing.
byte_range discarded_bytes(const access_request& request) {
  const buffer_core& buffer = request.buffer;
  if (!buffer.state()->memory->copies || !discards(request)) return {};
  if (request.extent.size() == 0) return {};
  const id<3> far_corner = request.offset + id<3>(request.extent) - id<3>(1, 1, 1);
  const std::size_t first = linearize(request.offset, buffer.extent());
  const std::size_t count = linearize(far_corner, buffer.extent()) + 1 - first;
  if (count != request.extent.size()) return {};
  const std::size_t begin = buffer.state()->bytes.begin + first * buffer.element_size();
  return {begin, begin + count * buffer.element_size()};
}

window elements_in_context(const accessor_core& accessor, const command& group) {
  window elements = accessor.elements();
  if (has_replicas(accessor)) {
    const accessor_state& state = *accessor.state();
    const replica& copy = state.memory->copies->in_context(group.queue->context);
    elements.data = copy.data.get() + state.buffer_bytes.begin;
  }
  return elements;
}

// placeholder.bind.reuse: the window belongs to the command, as one placeholder can serve kernels
// in several contexts at once.
const window* captured_elements(const accessor_core& original) {
  if (capturing_kernel == nullptr || !has_replicas(original)) return nullptr;
  return &capturing_kernel->windows.emplace_front(elements_in_context(original, *capturing_kernel));
}

kernel_capture::kernel_capture(command& group) : outer_(std::exchange(capturing_kernel, &group)) {}
kernel_capture::~kernel_capture() { capturing_kernel = outer_; }

// Every fetch comes before any claim: what one accessor discards, another of the group may need.
void migrate(const command& user) {
  for (const requirement& needed : user.requirements) {
    if (needed.memory->copies) fetch_kept_bytes(user, needed);
  }
  for (const requirement& needed : user.requirements) {
    replicas* copies = needed.memory->copies.get();
    if (copies != nullptr && needed.writes) copies->claim(copy_for(user, *copies), needed.bytes);
  }
}

}  // namespace sycl::detail
