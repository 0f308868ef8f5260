// The plain twin of same.
#pragma once

#include <algorithm>
#include <iterator>

namespace litmus {

template <class A, class B> bool same(const A& a, const B& b) {
  return std::equal(std::begin(a), std::end(a), std::begin(b), std::end(b));
}

}  // namespace litmus
