// For a call that only prepares the test: its failure says nothing about the rule.
#pragma once

#include <litmus/opencl/named.hpp>

namespace litmus::opencl {

inline void set_up(cl_int code, const char* step) {
  if (code != CL_SUCCESS) litmus::blocked(std::string{step} + " gave " + named(code));
}

}  // namespace litmus::opencl
