// The plain twin of returns.
#pragma once

namespace litmus {

template <class Call> bool returns(Call call) { return call(), true; }

}  // namespace litmus
