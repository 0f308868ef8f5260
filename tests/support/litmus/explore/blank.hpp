// What memory holds until something is copied to it. explore/operations.py has the same.
#pragma once

namespace litmus::explore {

inline constexpr int blank = -1;

}  // namespace litmus::explore
