// The two commands of the extension: what they refuse, and the event they return.
#pragma once

#include "driver.hpp"

namespace layer {

clEnqueueAcquireExternalMemObjectsKHR_t enqueue_acquire;
clEnqueueReleaseExternalMemObjectsKHR_t enqueue_release;

}  // namespace layer
