// What a buffer should hold, element by element.
#pragma once

#include <cstddef>
#include <iterator>
#include <litmus/contents.hpp>
#include <litmus/verdict.hpp>
#include <string>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <vector>

namespace litmus {

// Each write takes numbers that no other write has used, so a stale or misplaced element shows.
class ledger {
 public:
  // For a buffer whose initial contents are unspecified.
  explicit ledger(std::size_t size) : values_(size, unspecified) {}

  template <class Container>
  explicit ledger(const Container& initial) : values_(std::begin(initial), std::end(initial)) {}

  // Notes that the n-th element in reach of `out` gets first + n * step, and returns that first.
  template <int N, class Accessor>
  int record(const sycl::range<N>& whole, const Accessor& out, int step = 1) {
    const int first = ++writes_ * 100'003;
    const sycl::range<N> part = out.get_range();
    const sycl::id<N> offset = out.get_offset();
    const std::size_t row_length = part[N - 1];
    for (std::size_t n = 0; n < part.size(); n += row_length) {
      const sycl::id<N> row = nth_index(part, n);
      std::size_t at = 0;
      for (int d = 0; d < N; ++d) at = at * whole[d] + offset[d] + row[d];
      for (std::size_t i = 0; i < row_length; ++i) {
        values_[at + i] = first + static_cast<int>(n + i) * step;
      }
    }
    return first;
  }

  // Takes over the writes to a sub-buffer that starts at element `origin`.
  void merge(const ledger& part, std::size_t origin) {
    for (std::size_t n = 0; n < part.values_.size(); ++n) {
      if (part.values_[n] != unspecified) values_[origin + n] = part.values_[n];
    }
  }

  template <class Container>
  evidence matches(const Container& actual) const {
    if (std::size(actual) != values_.size()) {
      return {false, "there are " + std::to_string(values_.size()) + " elements",
              "there are " + std::to_string(std::size(actual))};
    }
    auto element = std::begin(actual);
    for (std::size_t n = 0; n < values_.size(); ++n, ++element) {
      const auto wanted = static_cast<std::decay_t<decltype(*element)>>(values_[n]);
      if (values_[n] == unspecified || *element == wanted) continue;
      return {false, "element " + std::to_string(n) + " is " + std::to_string(wanted),
              "it is " + std::to_string(*element)};
    }
    return {true, "every element has the value last written to it", ""};
  }

 private:
  static constexpr int unspecified = -1;

  std::vector<int> values_;
  int writes_ = 0;
};

}  // namespace litmus
