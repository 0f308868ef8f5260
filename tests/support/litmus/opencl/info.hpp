// The answer to a query for one value; zero if the query fails.
#pragma once

#include <litmus/opencl.hpp>

namespace litmus::opencl {

template <class T, class Query, class Handle>
T info(Query query, Handle handle, cl_uint name) {
  T value[1] = {};
  query(handle, name, sizeof value, static_cast<void*>(value), nullptr);
  return value[0];
}

}  // namespace litmus::opencl
