#include <sycl/stream.hpp>

#include <iomanip>
#include <iostream>
#include <mutex>
#include <sstream>

namespace sycl {

struct detail::stream_state {
  std::size_t total_size = 0;
  std::size_t work_item_size = 0;
  property_list properties;

  std::mutex mutex;  // Guards `text`, for the work-items of a group that has a barrier.
  std::ostringstream text;

  template <typename T>
  void put(const T& value) {
    const std::lock_guard lock(mutex);
    text << value;
  }
  void flush() {
    const std::lock_guard lock(mutex);
    std::cout << text.str() << std::flush;
    text.str("");
  }
  ~stream_state() { flush(); }
};

stream::stream(std::size_t total_size, std::size_t work_item_size, handler&,
               const property_list& properties)
    : handle(std::make_shared<detail::stream_state>()) {
  state_->total_size = total_size;
  state_->work_item_size = work_item_size;
  state_->properties = properties;
}

std::size_t stream::size() const noexcept { return state_->total_size; }
std::size_t stream::get_work_item_buffer_size() const { return state_->work_item_size; }
const property_list& stream::properties() const { return state_->properties; }

void stream::put(bool value) const { put(value ? "true" : "false"); }
void stream::put(char value) const { state_->put(value); }
void stream::put(long long value) const { state_->put(value); }
void stream::put(unsigned long long value) const { state_->put(value); }
void stream::put(double value) const { state_->put(value); }
void stream::put(const char* text) const { state_->put(text); }
void stream::put(const void* address) const { state_->put(address); }
void stream::put(detail::precision wanted) const { state_->put(std::setprecision(wanted.digits)); }
void stream::put(detail::width wanted) const { state_->put(std::setw(wanted.characters)); }

void stream::put(stream_manipulator manipulator) const {
  switch (manipulator) {
    case endl:
      put('\n');
      return state_->flush();
    case flush:
      return state_->flush();
    case dec:
      return state_->put(std::dec);
    case hex:
      return state_->put(std::hex);
    case oct:
      return state_->put(std::oct);
    case noshowbase:
      return state_->put(std::noshowbase);
    case showbase:
      return state_->put(std::showbase);
    case noshowpos:
      return state_->put(std::noshowpos);
    case showpos:
      return state_->put(std::showpos);
    case fixed:
      return state_->put(std::fixed);
    case scientific:
      return state_->put(std::scientific);
    case hexfloat:
      return state_->put(std::hexfloat);
    case defaultfloat:
      return state_->put(std::defaultfloat);
  }
}

}  // namespace sycl
