// Ends a case whose answer is the one that an earlier revision of SYCL 2020 required.
#pragma once

#include <litmus/verdict.hpp>
#include <string>

namespace litmus {

[[noreturn]] inline void earlier_revision(int last, const std::string& answer) {
  report("superseded", "follows SYCL 2020 up to revision " + std::to_string(last) + ": " + answer);
  throw stop{};
}

}  // namespace litmus
