// Properties one after the other, with the zero that ends them.
#pragma once

#include <initializer_list>
#include <litmus/opencl.hpp>
#include <vector>

namespace litmus::opencl {

inline auto joined(std::initializer_list<std::vector<cl_mem_properties>> parts) {
  std::vector<cl_mem_properties> all;
  for (const auto& part : parts) all.insert(all.end(), part.begin(), part.end());
  all.push_back(0);
  return all;
}

}  // namespace litmus::opencl
