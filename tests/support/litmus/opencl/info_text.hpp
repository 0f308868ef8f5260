// The answer to a query for a string; empty if the query fails.
#pragma once

#include <litmus/opencl/info_list.hpp>
#include <string>

namespace litmus::opencl {

template <class Query, class Handle>
std::string info_text(Query query, Handle handle, cl_uint name) {
  std::vector<char> text = info_list<char>(query, handle, name);
  text.push_back('\0');
  return text.data();
}

}  // namespace litmus::opencl
