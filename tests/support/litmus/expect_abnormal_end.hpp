// From here on, the case passes if its process ends with a signal or a status other than zero.
#pragma once

#include <litmus/verdict.hpp>

namespace litmus {

inline void expect_abnormal_end() { report("ending", "abnormal"); }

}  // namespace litmus
