#include <sycl/detail/accessor_core.hpp>
#include <sycl/handler.hpp>
#include <sycl/properties.hpp>

#include "accessor_state.hpp"
#include "buffer_state.hpp"
#include "graph.hpp"
#include "migration.hpp"
#include "personality.hpp"

namespace sycl::detail {
namespace {

// accessor.empty.zero-range-bounds: an empty range may start at the buffer's end, but not past it.
void check(const access_request& request) {
  if (!fits(request.offset, request.extent, request.buffer.extent())) {
    throw exception(errc::invalid, "The accessor's range and offset reach beyond its buffer");
  }
  if (request.mode == access_mode::read && request.properties.has_property<property::no_init>()) {
    throw exception(errc::invalid, "A read-only accessor cannot have the no_init property");
  }
}

// Unlike a std::thread::id, never reused: a host accessor can outlive the thread that made it.
std::uint64_t thread_number() {
  static std::atomic<std::uint64_t> threads{0};
  thread_local const std::uint64_t number = ++threads;
  return number;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): choices() throws on its first call or never.
accessor_state::~accessor_state() {
  if (!host_access) return;
  host_access->requirements.clear();  // The storage's log must not keep the storage alive.
  graph::complete(host_access);
}

accessor_core::accessor_core(std::shared_ptr<accessor_state> state)
    : state_(std::move(state)), elements_(&state_->elements) {}

// accessor.empty.default, placeholder.ctor.default: every extent is 0, and it is no placeholder.
accessor_core accessor_core::without_buffer() {
  return accessor_core(std::make_shared<accessor_state>());
}

// accessor.empty.of-zero-buffer, accessor.empty.zero-range: being empty changes nothing here.
accessor_core accessor_core::of_buffer(const access_request& request) {
  check(request);
  const buffer_state& buffer = *request.buffer.state();
  accessor_core result(std::make_shared<accessor_state>());
  accessor_state& state = *result.state_;
  state.elements = {buffer.memory->data() + buffer.bytes.begin, request.buffer.element_size(),
                    request.buffer.extent(), request.extent, request.offset};
  state.properties = request.properties;
  state.memory = buffer.memory;
  state.buffer_bytes = buffer.bytes;
  state.discarded = discarded_bytes(request);
  state.where = request.where;
  result.writes_ = request.mode != access_mode::read;
  if (result.writes_) buffer.memory->had_write_accessor = true;
  return result;
}

// placeholder.ctor.without-handler, placeholder.bind.lazy
accessor_core accessor_core::placeholder(const access_request& request) {
  accessor_core result = of_buffer(request);
  result.placeholder_ = true;
  return result;
}

// placeholder.ctor.with-handler
accessor_core accessor_core::bound(const access_request& request, handler& group) {
  accessor_core result = of_buffer(request);
  group.add_requirement(result);
  return result;
}

// accessor.empty.host-barrier: it takes its turn on the whole buffer, whatever its range.
accessor_core accessor_core::host(const access_request& request) {
  accessor_core result = of_buffer(request);
  accessor_state& state = *result.state_;
  if (choices().host_accessor_keeps_buffer) state.kept_buffer = request.buffer.state();

  state.host_access = std::make_shared<command>();
  state.host_access->type = command::kind::host_access;
  state.host_access->host_thread = thread_number();
  state.host_access->requirements = {
      {state.memory, state.buffer_bytes, result.writes_, state.discarded}};
  if (!choices().host_readers_share) state.host_access->requirements.front().writes = true;
  graph::submit(state.host_access);
  graph::wait_until_granted(state.host_access);
  migrate(*state.host_access);
  if (char* given = state.memory->unwritten_host_memory()) {
    state.elements.data = given + state.buffer_bytes.begin;
  }
  return result;
}

// accessor.empty.local-zero-range
accessor_core accessor_core::local(const range<3>& extent, std::size_t element_size,
                                   std::size_t alignment, handler& group) {
  const std::size_t bytes = byte_size_of(extent, element_size);
  accessor_core result(std::make_shared<accessor_state>());
  std::vector<char>& block = result.state_->local_memory;
  block.resize(bytes + alignment);
  void* data = block.data();
  std::size_t space = block.size();
  std::align(alignment, bytes, data, space);
  result.state_->elements = {static_cast<char*>(data), element_size, extent, extent, {}};
  group.local_accessors_.push_back(result.state_);
  return result;
}

// placeholder.state.copy-move, placeholder.state.assign, placeholder.state.swap:
// the status travels with everything else.
accessor_core::accessor_core(const accessor_core& other)
    : state_(other.state_),
      elements_(other.elements_),
      placeholder_(other.placeholder_),
      writes_(other.writes_) {
  if (const window* in_replica = captured_elements(other)) elements_ = in_replica;
}
accessor_core::accessor_core(accessor_core&& other) noexcept = default;
accessor_core& accessor_core::operator=(const accessor_core& other) = default;
accessor_core& accessor_core::operator=(accessor_core&& other) noexcept = default;
accessor_core::~accessor_core() = default;
void accessor_core::swap(accessor_core& other) noexcept { std::swap(*this, other); }

// placeholder.state.conversion
accessor_core accessor_core::as_read_only() const {
  accessor_core result = *this;
  result.writes_ = false;
  return result;
}

bool accessor_core::is_placeholder() const {
  return placeholder_ && (choices().placeholder_after_require || !state_->was_required);
}

bool accessor_core::empty() const noexcept { return size() == 0; }
std::size_t accessor_core::size() const noexcept { return elements_->extent.size(); }
std::size_t accessor_core::byte_size() const noexcept { return size() * elements_->element_size; }

// accessor.empty.pointer
// NOLINTNEXTLINE(bugprone-exception-escape): only a misspelt personality, before any queue exists.
void* accessor_core::pointer() const noexcept {
  static std::max_align_t nothing;
  if (!empty()) return elements_->data;
  return choices().empty_accessor_is_null ? nullptr : &nothing;
}

const property_list& accessor_core::properties() const { return state_->properties; }

}  // namespace sycl::detail
