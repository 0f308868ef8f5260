// Set-up that a case builds on. Whatever goes wrong in it makes the case "blocked".
#pragma once

#include <litmus/verdict.hpp>

namespace litmus {

template <class SetUp>
void given(const SetUp& set_up) {
  report("control", "begins");
  set_up();
  report("control", "ends");
}

}  // namespace litmus
