#include "storage.hpp"

#include <sycl/properties.hpp>

#include <algorithm>
#include <cstring>
#include <new>

#include "personality.hpp"
#include "state.hpp"

namespace sycl::detail {
namespace {

// buffer.dtor.const-ptr-no-writeback: memory that a kernel may write is never the user's const
// data.
bool works_in_place(const buffer_source& source, bool const_elements,
                    const property_list& properties) {
  if (source.data == nullptr || source.origin == buffer_source::kind::iterators) return false;
  const bool has_mutex = properties.has_property<property::buffer::use_mutex>();
  const bool is_chosen = has_mutex ? choices().commands_take_user_mutex : choices().works_in_place;
  const bool asked = properties.has_property<property::buffer::use_host_ptr>();
  return (source.writable || const_elements) && (asked || is_chosen);
}

// buffer.alloc.call-pattern, buffer.element.over-aligned
class own_allocator final : public any_allocator {
 public:
  explicit own_allocator(std::size_t least) : alignment_{std::max<std::size_t>(least, 128)} {}
  void* allocate(std::size_t bytes) override { return ::operator new(bytes, alignment_); }
  void deallocate(void* memory, std::size_t) override { ::operator delete(memory, alignment_); }
  std::size_t alignment() const override { return static_cast<std::size_t>(alignment_); }

 private:
  std::align_val_t alignment_;
};

}  // namespace

storage::storage(const buffer_source& source, std::size_t bytes, bool const_elements,
                 std::unique_ptr<any_allocator> allocator, const property_list& properties)
    : bytes_(bytes), in_place_(works_in_place(source, const_elements, properties)) {
  if (properties.has_property<property::buffer::use_mutex>()) {
    user_mutex = properties.get_property<property::buffer::use_mutex>().get_mutex_ptr();
  }
  if (properties.has_property<property::buffer::context_bound>()) {
    bound_context =
        internals::state(properties.get_property<property::buffer::context_bound>().get_context());
  }
  if (bytes == 0) return;  // accessor.empty.zero-buffer, accessor.empty.zero-buffer-null

  auto* host = static_cast<char*>(const_cast<void*>(source.data));
  if (in_place_) {
    data_ = host;
    in_place_owner_ = source.owner;
    replicate(true);
    return;
  }
  allocate(std::move(allocator));
  const auto held = host != nullptr ? lock_user_mutex() : std::unique_lock<std::mutex>();
  // buffer.dtor.hostptr-initial. There is nothing to copy for buffer.shared.empty-pointer.
  if (host != nullptr) std::memcpy(data_, host, bytes);
  if (source.writable) {
    host_copy = host;
    host_owner = source.owner;
  } else if (source.origin == buffer_source::kind::pointer &&
             properties.has_property<property::buffer::use_host_ptr>()) {
    const_host_ = host;
  }
  replicate(host != nullptr);
}

storage::~storage() {
  mappings_.clear();
  if (allocator_) allocator_->deallocate(data_, bytes_);
}

void storage::allocate(std::unique_ptr<any_allocator> allocator) {
  if (!choices().calls_allocator) {
    allocator = std::make_unique<own_allocator>(allocator->alignment());
  }
  try {
    data_ = static_cast<char*>(allocator->allocate(bytes_));
  } catch (const std::bad_alloc&) {
    data_ = nullptr;
  }
  if (data_ == nullptr) {
    throw exception(errc::memory_allocation,
                    "Could not allocate " + std::to_string(bytes_) + " bytes for a buffer");
  }
  allocator_ = std::move(allocator);
}

std::unique_lock<std::mutex> storage::lock_user_mutex() const {
  return user_mutex != nullptr ? std::unique_lock(*user_mutex) : std::unique_lock<std::mutex>();
}

// With use_mutex, only a command may touch the application's memory, and a transfer is none.
void storage::replicate(bool has_values) {
  if (!choices().keeps_replicas || (user_mutex != nullptr && in_place_)) return;
  if (!has_values) std::memset(data_, replicas::scribble, bytes_);
  copies = std::make_unique<replicas>(data_, bytes_, in_place_);
}

const opencl::memory* storage::in_context(const std::shared_ptr<context_state>& context) {
  if (bytes_ == 0) return nullptr;
  if (copies) return copies->in_context(context).memory.get();
  const std::lock_guard lock(mutex_);
  for (const mapping& known : mappings_) {
    if (known.context == context) return known.memory.get();
  }
  mappings_.push_back({context, opencl::wrap_memory(*context->handle, data_, bytes_)});
  return mappings_.back().memory.get();
}

std::size_t byte_size_of(const range<3>& extent, std::size_t element_size) {
  if (extent[0] == 0 || extent[1] == 0 || extent[2] == 0) return 0;
  std::ptrdiff_t bytes = 1;
  for (const std::size_t factor : {extent[0], extent[1], extent[2], element_size}) {
    if (__builtin_mul_overflow(bytes, factor, &bytes)) {
      throw exception(errc::memory_allocation, "The range is larger than the address space");
    }
  }
  return bytes;
}

}  // namespace sycl::detail
