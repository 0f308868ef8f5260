// For a call that only prepares the test.
#pragma once

#include <litmus/opencl.hpp>

namespace litmus::opencl {

inline void set_up(cl_int, const char*) {}

}  // namespace litmus::opencl
