// The plain twin of has_finished.
#pragma once

#include <litmus/gate.hpp>
#include <litmus/is_complete.hpp>

namespace litmus {

inline bool has_finished(sycl::event e, gate& g) { return is_complete(e) || g.is_open(); }

}  // namespace litmus
