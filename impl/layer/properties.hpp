// The property list of clCreateBufferWithProperties and clCreateImageWithProperties.
#pragma once

#include "driver.hpp"

namespace layer {

using property_list = std::vector<cl_mem_properties>;

// What a list says, right or wrong.
struct import_request {
  property_list verbatim;
  property_list for_driver;  // The properties of other extensions, with a terminator.
  property_list handles;
  int device_lists = 0;
  std::vector<cl_device_id> listed_devices;
};

// Whether the list has a property of this extension.
bool asks_for_import(const cl_mem_properties* properties);

import_request parse_properties(const cl_mem_properties* properties);

}  // namespace layer
