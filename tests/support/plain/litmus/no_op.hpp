// The plain twin of no_op.
#pragma once

namespace litmus {

struct no_op {
  void operator()() const {}
};

}  // namespace litmus
