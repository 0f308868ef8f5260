// The answer to a query for a list; empty if the query fails.
#pragma once

#include <litmus/opencl.hpp>
#include <vector>

namespace litmus::opencl {

template <class T, class Query, class Handle>
std::vector<T> info_list(Query query, Handle handle, cl_uint name) {
  size_t size = 0;
  if (query(handle, name, 0, nullptr, &size) != CL_SUCCESS || size == 0) return {};
  std::vector<T> values((size + sizeof(T) - 1) / sizeof(T));
  if (query(handle, name, size, values.data(), nullptr) != CL_SUCCESS) return {};
  return values;
}

}  // namespace litmus::opencl
