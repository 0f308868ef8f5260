// The plain twin of turns_true.
#pragma once

#include <chrono>

namespace litmus {

template <class Query> bool turns_true(Query query, int milliseconds = 3000) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds{milliseconds};
  while (!query())
    if (std::chrono::steady_clock::now() > end) return false;
  return true;
}

}  // namespace litmus
