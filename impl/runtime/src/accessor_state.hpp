#pragma once

#include "storage.hpp"

namespace sycl::detail {

// What all copies of one accessor share.
struct accessor_state {
  window elements;
  property_list properties;

  // Null for default-constructed and local accessors, which are therefore no requirement.
  std::shared_ptr<storage> memory;
  byte_range buffer_bytes;
  byte_range discarded;
  target where = target::device;
  std::atomic<bool> was_required{false};

  command_ptr host_access;  // Holds later commands back until the last host accessor is gone.
  std::shared_ptr<buffer_state> kept_buffer;
  std::vector<char> local_memory;

  ~accessor_state();
};

}  // namespace sycl::detail
