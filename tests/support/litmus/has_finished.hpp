// Judges a wait that has just returned. That a gate failed to hold is not the fault of the wait.
#pragma once

#include <litmus/gate.hpp>
#include <litmus/is_complete.hpp>
#include <litmus/verdict.hpp>
#include <sycl/sycl.hpp>

namespace litmus {

inline evidence has_finished(const sycl::event& command, const gate& holding) {
  return {is_complete(command) || holding.is_open(), "the wait outlasts the command",
          "it returned while the command was held at a closed gate"};
}

}  // namespace litmus
