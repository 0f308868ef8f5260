#pragma once

#include <sycl/detail/accessor_core.hpp>

#include "command.hpp"

// Which copy of a buffer a command works on, and what must move there first. Nothing here has an
// effect on storage without replicas.
namespace sycl::detail {

// The bytes of the storage whose old values a new accessor does without.
byte_range discarded_bytes(const access_request& request);

// The accessor's elements, in the copy that the group's context has.
window elements_in_context(const accessor_core& accessor, const command& group);

// What a copy of the accessor reaches during a kernel_capture. Null if the same as the original.
const window* captured_elements(const accessor_core& original);

// Readies the copies that a command or host accessor works on, once its turn has come. It blocks.
void migrate(const command& user);

}  // namespace sycl::detail
