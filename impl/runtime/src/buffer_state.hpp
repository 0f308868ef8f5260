#pragma once

#include "storage.hpp"

namespace sycl::detail {

// What all copies of one buffer share. Only they own it, so its destructor is "buffer destruction".
class buffer_state {
 public:
  buffer_state(buffer_source source, std::size_t size, bool const_elements,
               std::unique_ptr<any_allocator> allocator, const property_list& given);
  buffer_state(const std::shared_ptr<buffer_state>& parent, byte_range part);
  buffer_state(const buffer_state&) = delete;
  buffer_state& operator=(const buffer_state&) = delete;
  ~buffer_state();

  void set_final_data(std::unique_ptr<destination> output);
  void set_write_back(bool flag);

  const std::shared_ptr<storage> memory;
  const byte_range bytes;
  const bool is_sub_buffer;
  const property_list properties;

 private:
  enum class write_back { if_written, forced, cancelled };

  bool host_memory_attached() const;
  bool must_write_back() const;
  bool must_wait() const;
  void wait_for_commands() const;

  buffer_source source_;
  std::shared_ptr<buffer_state> parent_;

  std::mutex mutex_;  // Guards the members below, for as long as there are handles.
  std::unique_ptr<destination> destination_;
  bool redirected_ = false;
  write_back write_back_ = write_back::if_written;
};

std::unique_ptr<destination> memory_destination(void* memory);
std::unique_ptr<destination> weak_destination(std::weak_ptr<void> memory);

}  // namespace sycl::detail
