// What the environment asks of the layer. Set once, while the loader starts it.
#pragma once

#include "driver.hpp"

namespace layer {

// The choices that the specification leaves to the implementation.
struct policy {
  // extmem.acquire.repeated, extmem.release.repeated. Otherwise the repetition does nothing.
  bool repeated_hand_off_copies;
  // extmem.fd.close-time. Otherwise the descriptor is closed when the object is destroyed.
  bool import_closes_descriptor;
  bool failed_import_closes_descriptor;
  // extmem.import.err-bad-handle: the text and the Khronos tests name different codes.
  cl_int bad_handle_error;
};

const policy& choices();

// Whether the platform's device with this index is to go without the extension.
bool is_left_incapable(size_t device_index);

// Prints the cause and throws a refusal if a variable is malformed.
void read_settings();

}  // namespace layer
