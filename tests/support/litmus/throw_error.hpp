// A host task that throws: the one portable source of an asynchronous error.
#pragma once

#include <stdexcept>

namespace litmus {

struct throw_error {
  void operator()() const { throw std::runtime_error{"planned"}; }
};

}  // namespace litmus
