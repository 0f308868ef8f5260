#include "buffer_state.hpp"

#include <cstring>

#include "async_errors.hpp"
#include "background.hpp"
#include "graph.hpp"
#include "personality.hpp"

namespace sycl::detail {
namespace {

using kind = buffer_source::kind;

// A buffer that works in place is its own destination.
void copy_bytes(void* to, const void* from, std::size_t bytes) {
  if (bytes != 0 && to != from) std::memmove(to, from, bytes);
}

class pointer_output final : public destination {
 public:
  explicit pointer_output(void* memory) : memory_(memory) {}
  void receive(const void* data, std::size_t bytes) override { copy_bytes(memory_, data, bytes); }

 private:
  void* memory_;
};

// buffer.final.weak-ptr: whether it has expired is asked at destruction.
class weak_output final : public destination {
 public:
  explicit weak_output(std::weak_ptr<void> memory) : memory_(std::move(memory)) {}
  void receive(const void* data, std::size_t bytes) override {
    if (const std::shared_ptr<void> alive = memory_.lock()) copy_bytes(alive.get(), data, bytes);
  }

 private:
  std::weak_ptr<void> memory_;
};

// buffer.dtor.hostptr-writeback, buffer.dtor.container-writeback, buffer.shared.writeback.
// Const data and an iterator range are never writable.
std::unique_ptr<destination> first_destination(const buffer_source& source) {
  return source.writable ? memory_destination(const_cast<void*>(source.data)) : nullptr;
}

}  // namespace

std::unique_ptr<destination> memory_destination(void* memory) {
  return memory != nullptr ? std::make_unique<pointer_output>(memory) : nullptr;
}

std::unique_ptr<destination> weak_destination(std::weak_ptr<void> memory) {
  return std::make_unique<weak_output>(std::move(memory));
}

buffer_state::buffer_state(buffer_source source, std::size_t size, bool const_elements,
                           std::unique_ptr<any_allocator> allocator, const property_list& given)
    : memory(new storage(source, size, const_elements, std::move(allocator), given),
             off_device_delete()),
      bytes{0, size},
      is_sub_buffer(false),
      properties(given),
      source_(std::move(source)),
      destination_(first_destination(source_)) {}

// buffer.sub.reaches-parent: one storage, and so one access log, serves both.
buffer_state::buffer_state(const std::shared_ptr<buffer_state>& parent, byte_range part)
    : memory(parent->memory),
      bytes(part),
      is_sub_buffer(true),
      properties(parent->properties),
      parent_(choices().sub_buffer_keeps_parent ? parent : nullptr) {}

buffer_state::~buffer_state() {
  try {
    const bool writes_back = must_write_back();
    if (writes_back || must_wait()) wait_for_commands();  // buffer.final.blocks
    if (writes_back && memory->copies) memory->copies->fetch(replicas::host, bytes);
    const auto held = writes_back ? memory->lock_user_mutex() : std::unique_lock<std::mutex>();
    if (writes_back) destination_->receive(memory->data() + bytes.begin, bytes.size());
  } catch (...) {  // buffer.dtor.errors-async
    auto held = graph::lock();
    const std::shared_ptr<queue_state> queue = memory->log.last_queue();
    held.unlock();
    report_error(queue.get(), std::current_exception());
  }
}

// Whether the application can still see the memory that the buffer was made from.
bool buffer_state::host_memory_attached() const {
  switch (source_.origin) {
    case kind::pointer:
    case kind::container:
      return true;
    case kind::shared_pointer:
      return source_.data != nullptr && source_.owner.use_count() != 1;  // buffer.shared.dropped
    default:
      return false;
  }
}

// buffer.final.destination, buffer.final.null, buffer.writeback.flag, buffer.writeback.nowhere
bool buffer_state::must_write_back() const {
  if (!destination_ || write_back_ == write_back::cancelled) return false;
  if (!redirected_ && !host_memory_attached()) return false;
  return memory->had_write_accessor || write_back_ == write_back::forced ||
         choices().writes_back_without_writer;
}

// buffer.dtor.hostptr-blocks, buffer.dtor.const-element, buffer.dtor.const-ptr-blocks,
// buffer.dtor.container-blocks: attached memory is waited for even with nothing to copy back.
// buffer.dtor.range-blocking, buffer.dtor.custom-allocator: the allocator has no say in it.
bool buffer_state::must_wait() const {
  if (choices().destructor_always_waits) return true;
  if (redirected_ && destination_ && memory->had_write_accessor) return true;
  return host_memory_attached();
}

void buffer_state::wait_for_commands() const {
  auto held = graph::lock();
  const std::vector<command_ptr> commands = memory->log.commands_using(bytes);
  held.unlock();
  graph::wait(commands);
}

void buffer_state::set_final_data(std::unique_ptr<destination> output) {
  const std::lock_guard lock(mutex_);
  destination_ = std::move(output);
  redirected_ = true;
}

void buffer_state::set_write_back(bool flag) {
  const std::lock_guard lock(mutex_);
  write_back_ = flag ? write_back::forced : write_back::cancelled;
}

}  // namespace sycl::detail
