// The plain twin of stop.
#pragma once

namespace litmus {

struct stop {};

}  // namespace litmus
