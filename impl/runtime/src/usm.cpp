#include <sycl/usm.hpp>

#include <optional>

#include "personality.hpp"
#include "state.hpp"

// usm.addr.*: every kind of allocation is fine-grained SVM, which lies in the one address space of
// the process. So no two live allocations overlap, whatever their contexts.
namespace sycl {
namespace {

using detail::context_state;
using detail::internals;
using detail::usm_allocation;

constexpr std::size_t quarantine_length = 1024;

std::uintptr_t address_of(const void* memory) { return reinterpret_cast<std::uintptr_t>(memory); }

// pointer.*
std::optional<usm_allocation> allocation_at(const void* memory, const context& owner) {
  context_state& state = *internals::state(owner);
  const std::lock_guard lock(state.usm_mutex);
  const auto next = state.allocations.upper_bound(address_of(memory));
  if (next == state.allocations.begin()) return std::nullopt;
  const auto& [begin, allocation] = *std::prev(next);
  const std::size_t reach = allocation.bytes + (detail::choices().knows_end_pointer ? 1 : 0);
  if (address_of(memory) - begin >= reach) return std::nullopt;
  return allocation;
}

}  // namespace

// alloc.descendant-device, alloc.foreign-device
void detail::check_usm_device(const device& target, const context& owner, usm::alloc kind) {
  if (kind != usm::alloc::host) internals::state(owner)->index_of(target);
}

void* detail::usm_allocate(std::size_t alignment, std::size_t count, std::size_t element_size,
                           const device& target, const context& owner, usm::alloc kind) {
  context_state& state = *internals::state(owner);
  check_usm_device(target, owner, kind);
  const device& home = kind == usm::alloc::host ? state.devices.front() : target;
  if (kind == usm::alloc::unknown || (alignment & (alignment - 1)) != 0) return nullptr;
  if (count == 0 && choices().zero_bytes_is_null) return nullptr;

  // OpenCL limits alignment, so the runtime asks for more and aligns within it.
  std::size_t bytes = 0;
  std::size_t space = 0;
  if (__builtin_mul_overflow(count, element_size, &bytes)) return nullptr;
  if (__builtin_add_overflow(bytes, alignment, &space)) return nullptr;
  void* const svm = opencl::allocate_svm(*state.handle, space);
  if (svm == nullptr) return nullptr;
  void* memory = svm;
  std::align(alignment, bytes, memory, space);

  const std::lock_guard lock(state.usm_mutex);
  state.allocations.emplace(address_of(memory), usm_allocation{svm, bytes, kind, home});
  return memory;
}

void free(void* memory, const context& owner) {
  if (memory == nullptr) return;
  context_state& state = *internals::state(owner);
  const std::lock_guard lock(state.usm_mutex);
  const auto freed = state.allocations.extract(address_of(memory));
  if (!freed) throw exception(errc::invalid, "The pointer is not a USM allocation of this context");

  state.quarantine.push_back(freed.mapped().svm);
  if (detail::choices().reuses_addresses || state.quarantine.size() > quarantine_length) {
    detail::opencl::free_svm(*state.handle, state.quarantine.front());
    state.quarantine.pop_front();
  }
}

void free(void* memory, const queue& owner) { free(memory, owner.get_context()); }

usm::alloc get_pointer_type(const void* memory, const context& owner) {
  const auto allocation = allocation_at(memory, owner);
  return allocation ? allocation->kind : usm::alloc::unknown;
}

device get_pointer_device(const void* memory, const context& owner) {
  if (const auto allocation = allocation_at(memory, owner)) return allocation->target;
  throw exception(errc::invalid, "The pointer is not in a USM allocation of this context");
}

}  // namespace sycl
