// The devices that can import the same memory.
#pragma once

#include <litmus/opencl/outside.hpp>
#include <litmus/opencl/platform.hpp>

namespace litmus::opencl {

inline auto sharing_devices() { return outside::importers(platform()); }

}  // namespace litmus::opencl
