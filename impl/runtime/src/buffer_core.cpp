#include <sycl/detail/buffer_core.hpp>
#include <sycl/exception.hpp>

#include "buffer_state.hpp"

namespace sycl::detail {
namespace {

// Past the first dimension that has several elements, a contiguous part must span the array.
bool contiguous(const range<3>& part, const range<3>& array) {
  if (part.size() == 0) return true;
  bool must_span = false;
  for (int d = 0; d < 3; ++d) {
    if (must_span && part[d] != array[d]) return false;
    must_span = must_span || part[d] > 1;
  }
  return true;
}

}  // namespace

buffer_core::buffer_core(buffer_source source, const range<3>& extent, std::size_t element_size,
                         bool const_elements, any_allocator* allocator,
                         const property_list& properties)
    : extent_(extent), element_size_(element_size) {
  std::unique_ptr<any_allocator> owned(allocator);
  state_ = std::make_shared<buffer_state>(std::move(source), byte_size_of(extent, element_size),
                                          const_elements, std::move(owned), properties);
}

// buffer.dtor.last-copy-only, buffer.dtor.assign-releases, buffer.dtor.move-transfers:
// these only count references to the state.
buffer_core::buffer_core(const buffer_core& other) = default;
buffer_core::buffer_core(buffer_core&& other) noexcept = default;
buffer_core& buffer_core::operator=(const buffer_core& other) = default;
buffer_core& buffer_core::operator=(buffer_core&& other) noexcept = default;
buffer_core::~buffer_core() = default;

buffer_core buffer_core::sub_buffer(const id<3>& base, const range<3>& extent) const {
  if (is_sub_buffer()) throw exception(errc::invalid, "A sub-buffer cannot have sub-buffers");
  if (!fits(base, extent, extent_)) {
    throw exception(errc::invalid, "The sub-buffer reaches beyond its parent");
  }
  if (!contiguous(extent, extent_)) {
    throw exception(errc::invalid, "The sub-buffer is not a contiguous part of its parent");
  }
  const std::size_t begin = std::min(linearize(base, extent_) * element_size_, byte_size());
  buffer_core part = *this;
  part.extent_ = extent;
  part.state_ = std::make_shared<buffer_state>(state_, byte_range{begin, begin + part.byte_size()});
  return part;
}

// buffer.dtor.reinterpret-is-copy
buffer_core buffer_core::reinterpret(const range<3>& extent, std::size_t element_size) const {
  buffer_core view = *this;
  view.extent_ = extent;
  view.element_size_ = element_size;
  if (view.byte_size() != byte_size()) {
    throw exception(errc::invalid, "A reinterpreted buffer must have the same size in bytes");
  }
  return view;
}

std::size_t buffer_core::size() const noexcept { return extent_.size(); }
std::size_t buffer_core::byte_size() const noexcept { return extent_.size() * element_size_; }
bool buffer_core::is_sub_buffer() const { return state_->is_sub_buffer; }
const property_list& buffer_core::properties() const { return state_->properties; }

void buffer_core::set_final_data(std::nullptr_t) { state_->set_final_data(nullptr); }

void buffer_core::set_final_data(void* memory) {
  state_->set_final_data(memory_destination(memory));
}

void buffer_core::set_final_data(std::weak_ptr<void> memory) {
  state_->set_final_data(weak_destination(std::move(memory)));
}

void buffer_core::set_final_data(std::unique_ptr<destination> output) {
  state_->set_final_data(std::move(output));
}

void buffer_core::set_write_back(bool flag) { state_->set_write_back(flag); }

}  // namespace sycl::detail
