// A refused creation returns null and, if asked, one of the codes that its faults allow.
#pragma once

#include <litmus/opencl/named.hpp>
#include <vector>

namespace litmus::opencl {

inline evidence refused(cl_mem object, const cl_int* code, const std::vector<cl_int>& codes) {
  if (!code)
    return {!object, "without errcode_ret, the call returns null", "it returned an object"};
  if (object && *code == CL_SUCCESS) clReleaseMemObject(object);
  bool allowed = false;
  std::string names;
  for (const cl_int each : codes) {
    allowed = allowed || each == *code;
    names += (names.empty() ? "" : " or ") + named(each);
  }
  return {allowed && !object, "the call returns null and " + names,
          std::string{"it returned "} + (object ? "an object and " : "null and ") + named(*code)};
}

}  // namespace litmus::opencl
