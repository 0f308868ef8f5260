// Ends the process as a return from main() does, so that the case can watch its statics go.
#pragma once

#include <cstdlib>
#include <litmus/verdict.hpp>

namespace litmus {

[[noreturn]] inline void leave_main() {
  report("ending", "normal");
  std::exit(0);
}

}  // namespace litmus
