// What random programs store and read. The model, explore/operations.py, has the same definitions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <litmus/contents.hpp>
#include <litmus/nth_index.hpp>
#include <memory>
#include <sycl/sycl.hpp>
#include <utility>
#include <vector>

namespace litmus {

inline constexpr int blank = -1;

// Host memory that starts at a page or, if not, at no cache line either: runtimes tell them apart.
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

inline std::unique_ptr<int, std::default_delete<int[]>> unique_copy(const host_array& from) {
  std::unique_ptr<int, std::default_delete<int[]>> copy{new int[from.size()]};
  std::uninitialized_copy_n(from.data(), from.size(), copy.get());
  return copy;
}

template <class Accessor>
void store(const Accessor& out, int value) {
  for (std::size_t n = 0; n < out.size(); ++n) out[nth_index(out.get_range(), n)] = value;
}

// The result depends on the order of such updates.
template <class Accessor>
void blend(const Accessor& both, int value) {
  for (std::size_t n = 0; n < both.size(); ++n) {
    int& element = both[nth_index(both.get_range(), n)];
    element = element / 2 + value;
  }
}

// Copies the elements, then their number.
template <class In, class Out>
void record(const In& in, const Out& out) {
  const std::size_t last = out.size() - 1;
  for (std::size_t n = 0; n < in.size() && n < last; ++n) out[n] = in[nth_index(in.get_range(), n)];
  out[last] = static_cast<int>(in.size());
}

template <class Accessor>
std::vector<int> values_in(const Accessor& in) {
  std::vector<int> values(in.size());
  for (std::size_t n = 0; n < values.size(); ++n) values[n] = in[nth_index(in.get_range(), n)];
  return values;
}

template <class T>
struct tagged_allocator {
  using value_type = T;

  explicit tagged_allocator(int tag = 0) : tag{tag} {}
  template <class U>
  tagged_allocator(const tagged_allocator<U>& other) : tag{other.tag} {}

  T* allocate(std::size_t count) { return std::allocator<T>{}.allocate(count); }
  void deallocate(T* memory, std::size_t count) { std::allocator<T>{}.deallocate(memory, count); }
  bool operator==(const tagged_allocator& other) const { return tag == other.tag; }
  bool operator!=(const tagged_allocator& other) const { return tag != other.tag; }

  int tag;
};

}  // namespace litmus
