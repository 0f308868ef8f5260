// A valid hand-off that is not the subject of the case. It has finished when this returns.
#pragma once

#include <litmus/given.hpp>
#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

inline void complete(const hand_off& command, cl_command_queue queue,
                     const std::vector<cl_mem>& objects) {
  if (objects.empty()) return;
  given([&] {
    set_up(command(queue, objects.size(), objects.data(), 0, nullptr, nullptr), "a valid hand-off");
    set_up(clFinish(queue), "finishing a valid hand-off");
  });
}

}  // namespace litmus::opencl
