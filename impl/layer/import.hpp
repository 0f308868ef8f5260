// Making buffers and images from descriptors. Other creations go straight to the driver.
#pragma once

#include "driver.hpp"

namespace layer {

clCreateBufferWithProperties_t create_buffer;
clCreateImageWithProperties_t create_image;

}  // namespace layer
