#pragma once

#include <sycl/detail/buffer_core.hpp>

#include <mutex>

#include "access_log.hpp"
#include "replicas.hpp"

namespace sycl::detail {

// The memory behind a buffer and its sub-buffers. Commands share it, so it outlives the handles.
class storage {
 public:
  storage(const buffer_source& source, std::size_t bytes, bool const_elements,
          std::unique_ptr<any_allocator> allocator, const property_list& properties);
  storage(const storage&) = delete;
  storage& operator=(const storage&) = delete;
  ~storage();

  char* data() const { return data_; }
  bool in_place() const { return in_place_; }

  // The const memory of a buffer with use_host_ptr, for as long as it has the buffer's contents.
  char* unwritten_host_memory() const { return had_write_accessor ? nullptr : const_host_; }

  // Locks nothing for a buffer without use_mutex.
  std::unique_lock<std::mutex> lock_user_mutex() const;

  // The cl_mem for this memory, made on first use. Null for no bytes, which OpenCL refuses.
  const opencl::memory* in_context(const std::shared_ptr<context_state>& context);

  access_log log;
  std::unique_ptr<replicas> copies;  // Null where every context works in data().
  std::atomic<bool> had_write_accessor{false};
  std::mutex* user_mutex = nullptr;
  std::shared_ptr<context_state> bound_context;

  // The attached memory that update_host() writes to, if any.
  char* host_copy = nullptr;
  std::weak_ptr<const void> host_owner;

 private:
  struct mapping {
    std::shared_ptr<context_state> context;
    std::shared_ptr<opencl::memory> memory;
  };

  void allocate(std::unique_ptr<any_allocator> allocator);
  void replicate(bool has_values);

  char* data_ = nullptr;
  char* const_host_ = nullptr;
  std::size_t bytes_;
  bool in_place_;
  std::unique_ptr<any_allocator> allocator_;  // Null unless `data_` came from it.
  std::shared_ptr<const void> in_place_owner_;
  std::mutex mutex_;  // Guards `mappings_`.
  std::vector<mapping> mappings_;
};

// The size of an array; throws errc::memory_allocation if it is beyond the address space.
std::size_t byte_size_of(const range<3>& extent, std::size_t element_size);

}  // namespace sycl::detail
