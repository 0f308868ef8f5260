// The name of an error code.
#pragma once

#include <litmus/opencl.hpp>
#include <string>

namespace litmus::opencl {

inline std::string named(cl_int code) { return "error " + std::to_string(code); }

}  // namespace litmus::opencl
