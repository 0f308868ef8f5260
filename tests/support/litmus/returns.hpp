// Checks that a call does not throw.
#pragma once

#include <exception>
#include <litmus/verdict.hpp>
#include <string>

namespace litmus {

template <class Call>
evidence returns(const Call& call) {
  try {
    call();
  } catch (const std::exception& error) {
    return {false, "it returns", std::string{"it threw: "} + error.what()};
  }
  return {true, "it returns", ""};
}

}  // namespace litmus
