// Host memory that starts at a page or, if not, at no cache line either: runtimes tell them apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace litmus::explore {

class host_array {
 public:
  using value_type = int;

  host_array(std::size_t size, int first, int step = 0, bool at_page = false)
      : size_{size}, storage_(size + page / sizeof(int) + 4) {
    const auto address = reinterpret_cast<std::uintptr_t>(storage_.data());
    start_ = static_cast<int>((page - address % page) % page / sizeof(int)) + (at_page ? 0 : 4);
    for (int& value : *this) value = std::exchange(first, first + step);
  }
  host_array(const host_array&) = delete;

  std::size_t size() const { return size_; }
  int* data() { return storage_.data() + start_; }
  const int* data() const { return storage_.data() + start_; }
  std::vector<int>::iterator begin() { return storage_.begin() + start_; }
  std::vector<int>::iterator end() { return begin() + static_cast<int>(size_); }
  std::vector<int> values() const { return {data(), data() + size_}; }

 private:
  static constexpr std::size_t page = 4096;

  std::size_t size_;
  std::vector<int> storage_;
  int start_;
};

}  // namespace litmus::explore
