// Host memory to build buffers on, and to copy them back to.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <litmus/ledger.hpp>
#include <litmus/verdict.hpp>
#include <memory>
#include <numeric>
#include <sycl/sycl.hpp>
#include <utility>
#include <vector>

namespace litmus {

inline constexpr std::size_t page_size = 4096;

// Runtimes choose between copying and working in place by size and alignment.
struct memory_layout {
  std::size_t planes, rows, columns;
  bool page_aligned;

  constexpr std::size_t size() const { return planes * rows * columns; }

  template <int N>
  sycl::range<N> range() const {
    if constexpr (N == 1) {
      return sycl::range<1>{size()};
    } else if constexpr (N == 2) {
      return sycl::range<2>{planes * rows, columns};
    } else {
      return sycl::range<3>{planes, rows, columns};
    }
  }
};

inline constexpr memory_layout small_unaligned{3, 3, 5, false};

inline constexpr memory_layout small_aligned{3, 3, 5, true};

inline constexpr memory_layout whole_pages{8, 16, 32, true};

inline constexpr memory_layout large_unaligned{17, 31, 37, false};

// Consecutive numbers from `first` on, with guard elements on both sides.
template <class T>
class host_memory : public memory_layout {
 public:
  using value_type = T;

  explicit host_memory(const memory_layout& layout = small_unaligned, int first = 1)
      : memory_layout{layout}, first_{first}, storage_(size() + page + 2 * margin, guard) {
    const auto address = reinterpret_cast<std::uintptr_t>(&storage_[margin]);
    data_ = &storage_[margin + page - address % page_size / sizeof(T) + (page_aligned ? 0 : 1)];
    std::iota(begin(), end(), static_cast<T>(first));
  }

  host_memory(const host_memory&) = delete;
  host_memory& operator=(const host_memory&) = delete;

  T* data() { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size(); }
  const T* data() const { return data_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size(); }

  // The application's one reference to this memory, as a std::shared_ptr<T> or <T[]>.
  template <class Element = T>
  std::shared_ptr<Element> shared() {
    if (!owner_) owner_ = std::make_shared<char>();
    return {owner_, data_};
  }

  // The memory stays, so that a case can see whether anything still writes to it.
  void drop_shared() { owner_.reset(); }

  // A copy for a smart pointer to own.
  T* clone() const { return std::copy(begin(), end(), new T[size()]) - size(); }

  evidence holds(const ledger& expected) const {
    const evidence guards = has_intact_guards();
    return guards ? expected.matches(*this) : guards;
  }

  evidence is_untouched() const {
    std::vector<T> initial(size());
    std::iota(initial.begin(), initial.end(), static_cast<T>(first_));
    const evidence same = holds(ledger{initial});
    return {same.holds, "nothing is written here, so " + same.expected, same.observed};
  }

  evidence has_intact_guards() const {
    const auto is_guard = [](T value) { return value == guard; };
    return {std::all_of(begin() - margin, begin(), is_guard) &&
                std::all_of(end(), end() + margin - 1, is_guard),
            "the memory around the elements is left alone", "it was overwritten"};
  }

 private:
  static constexpr std::size_t page = page_size / sizeof(T);
  static constexpr std::size_t margin = 256;
  static constexpr T guard = static_cast<T>(-91);

  int first_;
  std::vector<T> storage_;
  T* data_ = nullptr;
  std::shared_ptr<void> owner_;
};

// A first number that tells a destination from a source.
inline constexpr int stale = 50'001;

// Constants of the program image. Writing them faults, even if the values stay the same.
class constant_memory : public memory_layout {
 public:
  constant_memory() : memory_layout{whole_pages} {}

  const int* data() const { return values.data(); }
  const int* begin() const { return data(); }
  const int* end() const { return data() + size(); }

  evidence is_untouched() const { return ledger{host_memory<int>{whole_pages}}.matches(*this); }

 private:
  alignas(page_size) static constexpr auto values = [] {
    std::array<int, whole_pages.size()> numbers{};
    for (std::size_t n = 0; n < numbers.size(); ++n) numbers[n] = static_cast<int>(n) + 1;
    return numbers;
  }();
};

// A view like std::span: data() gives writable elements even if the view is const.
template <class T>
struct memory_view {
  using value_type = T;

  T* first;
  std::size_t count;

  T* data() const { return first; }
  std::size_t size() const { return count; }
};

// Deletes a clone(), and wipes it first so that a later read shows.
struct wiping_delete {
  std::size_t count;

  template <class T>
  void operator()(const T* elements) const {
    std::fill_n(const_cast<volatile T*>(elements), count, T{});
    delete[] elements;
  }
};

}  // namespace litmus
