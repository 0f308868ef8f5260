// A valid hand-off, which has finished when this returns.
#pragma once

#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline void complete(hand_off command, cl_command_queue q, const std::vector<cl_mem>& objects) {
  if (!objects.empty())
    command(q, objects.size(), objects.data(), 0, nullptr, nullptr), clFinish(q);
}

}  // namespace litmus::opencl
