// A refused creation returns null and, if asked, one of these codes.
#pragma once

#include <cstdio>
#include <litmus/opencl.hpp>
#include <set>

namespace litmus::opencl {

inline bool refused(cl_mem object, const cl_int* code, const std::set<cl_int>& codes) {
  if (code) std::printf("the call returned %s and %d\n", object ? "an object" : "null", *code);
  return !object && (!code || codes.count(*code));
}

}  // namespace litmus::opencl
