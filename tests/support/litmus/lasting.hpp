// Memory for a copy command that nobody waits for.
#pragma once

#include <cstddef>
#include <list>
#include <mutex>
#include <vector>

namespace litmus {

// Never freed. A shared_ptr should do, but some implementations let go of it before the copy has
// run, and that is not what any case is about.
template <class T>
T* lasting_array(std::size_t count) {
  static std::mutex mutex;  // Guards the list.
  static auto* const arrays = new std::list<std::vector<T>>;
  const std::lock_guard<std::mutex> lock{mutex};
  return arrays->emplace_back(count + 1).data();
}

}  // namespace litmus
