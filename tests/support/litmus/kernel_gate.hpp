// A gate at which a running kernel waits. Submit kernel() to the queue given here.
#pragma once

#include <litmus/gate.hpp>
#include <litmus/kernel_flags.hpp>
#include <memory>
#include <sycl/sycl.hpp>

namespace litmus {

struct kernel_gate : kernel_flags, gate {
  explicit kernel_gate(sycl::queue& queue)
      : kernel_flags{queue}, gate{[flags = static_cast<kernel_flags*>(this)] {
          return std::shared_ptr<kernel_flags>{flags, [](kernel_flags* f) { f->release(); }};
        }} {}
};

}  // namespace litmus
