// The OpenCL C interface, with readable error codes and queries.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>

#include <algorithm>
#include <litmus/verdict.hpp>
#include <string>
#include <vector>

namespace litmus::opencl {

// Cases compare names, so that a failure shows names.
inline std::string named(cl_int code) {
#define LITMUS_NAME(constant) \
  if (code == (constant)) return #constant
  LITMUS_NAME(CL_SUCCESS);
  LITMUS_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  LITMUS_NAME(CL_IMAGE_FORMAT_NOT_SUPPORTED);
  LITMUS_NAME(CL_INVALID_BUFFER_SIZE);
  LITMUS_NAME(CL_INVALID_COMMAND_QUEUE);
  LITMUS_NAME(CL_INVALID_CONTEXT);
  LITMUS_NAME(CL_INVALID_DEVICE);
  LITMUS_NAME(CL_INVALID_EVENT);
  LITMUS_NAME(CL_INVALID_EVENT_WAIT_LIST);
  LITMUS_NAME(CL_INVALID_HOST_PTR);
  LITMUS_NAME(CL_INVALID_IMAGE_DESCRIPTOR);
  LITMUS_NAME(CL_INVALID_IMAGE_SIZE);
  LITMUS_NAME(CL_INVALID_MEM_OBJECT);
  LITMUS_NAME(CL_INVALID_OPERATION);
  LITMUS_NAME(CL_INVALID_PROPERTY);
  LITMUS_NAME(CL_INVALID_VALUE);
  LITMUS_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
  LITMUS_NAME(CL_OUT_OF_HOST_MEMORY);
  LITMUS_NAME(CL_OUT_OF_RESOURCES);
#undef LITMUS_NAME
  return "error " + std::to_string(code);
}

// For a call that only prepares the test: its failure says nothing about the rule.
inline void set_up(cl_int code, const char* step) {
  if (code != CL_SUCCESS) litmus::blocked(std::string{step} + " gave " + named(code));
}

template <typename T>
struct query_result {
  cl_int code;
  std::vector<T> values;
};

template <typename T, typename Query, typename Handle>
query_result<T> query_list(Query query, Handle handle, cl_uint name) {
  size_t size = 0;
  const cl_int code = query(handle, name, 0, nullptr, &size);
  if (code != CL_SUCCESS || size == 0) return {code, {}};
  std::vector<T> values((size + sizeof(T) - 1) / sizeof(T));
  return {query(handle, name, size, values.data(), nullptr), values};
}

// Empty if the query fails.
template <typename Query, typename Handle>
std::string query_text(Query query, Handle handle, cl_uint name) {
  std::vector<char> text = query_list<char>(query, handle, name).values;
  text.push_back('\0');
  return text.data();
}

// Zero if the query fails.
template <typename T, typename Query, typename Handle>
T query_value(Query query, Handle handle, cl_uint name) {
  T value[1] = {};
  query(handle, name, sizeof value, static_cast<void*>(value), nullptr);
  return value[0];
}

template <typename T>
bool contains(const std::vector<T>& values, const typename std::vector<T>::value_type& wanted) {
  return std::find(values.begin(), values.end(), wanted) != values.end();
}

}  // namespace litmus::opencl
