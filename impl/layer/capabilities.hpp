// Which devices have the extension, and the queries that tell the application.
#pragma once

#include "driver.hpp"

namespace layer {

bool can_import(cl_device_id device);
bool any_device_can_import(cl_platform_id platform);

clGetPlatformInfo_t get_platform_info;
clGetDeviceInfo_t get_device_info;

}  // namespace layer
