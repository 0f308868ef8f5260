// Compares the code that a call returned with the one that it should.
#pragma once

#include <cstdio>
#include <litmus/opencl.hpp>

namespace litmus::opencl {

inline bool gives(cl_int code, cl_int wanted) {
  if (code != wanted) std::printf("the call returned %d, not %d\n", code, wanted);
  return code == wanted;
}

}  // namespace litmus::opencl
