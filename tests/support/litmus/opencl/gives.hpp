// Compares the code that a call returned with the one that it should.
#pragma once

#include <litmus/opencl/named.hpp>

namespace litmus::opencl {

inline evidence gives(cl_int code, cl_int wanted) {
  return {code == wanted, "the call returns " + named(wanted), "it returned " + named(code)};
}

}  // namespace litmus::opencl
