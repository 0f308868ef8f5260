// What random programs store and read. The model, explore/operations.py, has the same definitions.
#pragma once

#include <cstddef>
#include <litmus/contents.hpp>
#include <memory>
#include <numeric>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus {

inline constexpr int blank = -1;

inline std::vector<int> counting_from(int first, std::size_t size) {
  std::vector<int> values(size);
  values.reserve(1);  // So that data() is never null.
  std::iota(values.begin(), values.end(), first);
  return values;
}

inline std::unique_ptr<int, std::default_delete<int[]>> unique_copy(const std::vector<int>& from) {
  std::unique_ptr<int, std::default_delete<int[]>> copy{new int[from.size()]};
  std::uninitialized_copy(from.begin(), from.end(), copy.get());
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
