// The plain twin of patience.
#pragma once

namespace litmus {

inline int patience() { return 4000; }  // Milliseconds.

}  // namespace litmus
