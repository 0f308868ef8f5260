// A kernel or host task that does nothing.
#pragma once

namespace litmus {

struct no_op {
  void operator()() const {}
};

}  // namespace litmus
