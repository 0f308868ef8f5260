// Checks that a call does not throw.
#pragma once

#include <exception>
#include <litmus/call_ref.hpp>
#include <litmus/verdict.hpp>
#include <string>

namespace litmus {

inline evidence returns(call_ref<void> call) {
  try {
    call();
  } catch (const std::exception& error) {
    return {false, "it returns", std::string{"it threw: "} + error.what()};
  }
  return {true, "it returns", ""};
}

}  // namespace litmus
