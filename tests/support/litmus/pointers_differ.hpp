// Checks that no two blocks have one address. The two sets may be the same.
#pragma once

#include <litmus/allocations.hpp>
#include <litmus/start_outside.hpp>

namespace litmus {

inline auto pointers_differ(allocations& a, allocations& b) { return start_outside(a, b, 1); }

}  // namespace litmus
