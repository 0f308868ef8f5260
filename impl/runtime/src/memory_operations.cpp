#include <sycl/exception.hpp>
#include <sycl/handler.hpp>

#include <algorithm>
#include <cstring>

#include "accessor_state.hpp"
#include "background.hpp"
#include "migration.hpp"
#include "personality.hpp"

// The handler's explicit memory operations. Each is a native kernel over one or two windows.
namespace sycl {
namespace {

using detail::window;
using owner_ptr = std::shared_ptr<const void>;

window bytes_at(const void* memory, std::size_t bytes) {
  if (memory == nullptr && bytes != 0) {
    throw exception(errc::invalid, "A memory operation was given a null pointer");
  }
  return {static_cast<char*>(const_cast<void*>(memory)), 1, {1, 1, bytes}, {1, 1, bytes}, {}};
}

// accessor.empty.memory-ops
window operand_window(const detail::accessor_core& operand, const detail::command& group) {
  if (operand.empty() && !detail::choices().copies_empty_accessors) {
    throw exception(errc::invalid, "A memory operation was given an empty accessor");
  }
  return detail::elements_in_context(operand, group);
}

// Hands out a window's bytes in row-major order, at most to the end of a row at a time.
class byte_cursor {
 public:
  explicit byte_cursor(const window& walked)
      : window_(walked), row_bytes_(walked.extent[2] * walked.element_size) {}

  std::size_t left_in_row(std::size_t position) const { return row_bytes_ - position % row_bytes_; }
  char* at(std::size_t position) const {
    const std::size_t row = position / row_bytes_;
    return window_.at({row / window_.extent[1], row % window_.extent[1], 0}) +
           position % row_bytes_;
  }

 private:
  window window_;
  std::size_t row_bytes_;
};

class copy_action final : public detail::action {
 public:
  // `owner` keeps the host side alive; its deleter is user code.
  copy_action(const window& from, const window& to, std::size_t bytes, owner_ptr owner = nullptr)
      : from_(from), to_(to), bytes_(bytes), owner_(owner ? new owner_ptr(owner) : nullptr) {}

  void run() override {
    for (std::size_t done = 0; done < bytes_;) {
      const std::size_t run =
          std::min({from_.left_in_row(done), to_.left_in_row(done), bytes_ - done});
      std::memmove(to_.at(done), from_.at(done), run);
      done += run;
    }
  }

 private:
  byte_cursor from_;
  byte_cursor to_;
  std::size_t bytes_;
  std::unique_ptr<owner_ptr, detail::off_device_delete> owner_;
};

class fill_action final : public detail::action {
 public:
  fill_action(const window& to, const char* pattern)
      : to_(to), pattern_(pattern, pattern + to.element_size) {}

  void run() override {
    const std::size_t rows = to_.extent.size() == 0 ? 0 : to_.extent[0] * to_.extent[1];
    const std::size_t row_bytes = to_.extent[2] * to_.element_size;
    for (std::size_t row = 0; row < rows; ++row) {
      char* start = byte_cursor(to_).at(row * row_bytes);
      std::memcpy(start, pattern_.data(), pattern_.size());
      for (std::size_t done = pattern_.size(); done < row_bytes; done *= 2) {
        std::memcpy(start + done, start, std::min(done, row_bytes - done));
      }
    }
  }

 private:
  window to_;
  std::vector<char> pattern_;
};

}  // namespace

void handler::set_memory_operation(detail::action* work) {
  set_action(work);
  command_->type = detail::command::kind::memory_operation;
}

void handler::memcpy(void* to, const void* from, std::size_t bytes) {
  set_memory_operation(new copy_action(bytes_at(from, bytes), bytes_at(to, bytes), bytes));
  command_->moves_no_bytes = bytes == 0 && to != nullptr;
}

void handler::memset(void* to, int value, std::size_t bytes) {
  fill(to, static_cast<unsigned char>(value), bytes);
}

// USM is host memory, so there is nothing to move and no advice to take.
void handler::prefetch(const void*, std::size_t) { memcpy(nullptr, nullptr, 0); }
void handler::mem_advise(const void*, std::size_t, int) { memcpy(nullptr, nullptr, 0); }

void handler::fill_memory(void* to, const void* pattern, std::size_t pattern_size,
                          std::size_t count) {
  window elements = bytes_at(to, count);
  elements.element_size = pattern_size;
  set_memory_operation(new fill_action(elements, static_cast<const char*>(pattern)));
  command_->moves_no_bytes = count == 0;
}

void handler::fill_accessor(const core& to, const void* pattern) {
  set_memory_operation(
      new fill_action(operand_window(to, *command_), static_cast<const char*>(pattern)));
}

void handler::copy_out(const core& from, void* to, owner_ptr owner) {
  const std::size_t bytes = from.byte_size();
  set_memory_operation(
      new copy_action(operand_window(from, *command_), bytes_at(to, bytes), bytes, owner));
}

void handler::copy_in(const void* from, owner_ptr owner, const core& to) {
  const std::size_t bytes = to.byte_size();
  set_memory_operation(
      new copy_action(bytes_at(from, bytes), operand_window(to, *command_), bytes, owner));
}

void handler::copy_between(const core& from, const core& to) {
  if (to.byte_size() < from.byte_size()) {
    throw exception(errc::invalid, "The destination accessor is smaller than the source");
  }
  set_memory_operation(new copy_action(operand_window(from, *command_),
                                       operand_window(to, *command_), from.byte_size()));
}

void handler::update_host(const core& updated) {
  const detail::accessor_state& state = *updated.state();
  command_->updates_host = true;
  if (!state.memory || state.memory->host_copy == nullptr) return memcpy(nullptr, nullptr, 0);
  window host = state.elements;
  host.data = state.memory->host_copy + state.buffer_bytes.begin;
  set_memory_operation(
      new copy_action(state.elements, host, updated.byte_size(), state.memory->host_owner.lock()));
}

}  // namespace sycl
