// Reads the fields of an operation, in the order of explore/operations.py.
#pragma once

#include <cstddef>
#include <istream>
#include <stdexcept>
#include <string>
#include <sycl/sycl.hpp>
#include <vector>

namespace litmus::explore {

using values = std::vector<int>;

inline constexpr int none = -1;

inline int stored_value(int step) { return 1000 * (step + 1); }
inline int stored_byte(int step) { return step % 100 + 1; }

class fields {
 public:
  explicit fields(std::istream& in) : in_{in} {}

  std::string word() { return next<std::string>(); }
  int number() { return next<int>(); }
  bool flag() { return number() != 0; }

  values numbers() {
    values list(number());
    for (int& each : list) each = number();
    return list;
  }

 private:
  template <class T>
  T next() {
    T value{};
    if (!(in_ >> value)) throw std::invalid_argument{"an operation lacks a field"};
    return value;
  }

  std::istream& in_;
};

struct access_fields {
  explicit access_fields(fields& in)
      : buffer{in.number()},
        mode{in.word()},
        extent{in.numbers()},
        offset{in.numbers()},
        no_init{in.flag()} {}

  sycl::property_list properties() const {
    return no_init ? sycl::property_list{sycl::no_init} : sycl::property_list{};
  }

  int buffer;
  std::string mode;
  values extent;
  values offset;
  bool no_init;
};

template <int N>
sycl::range<N> range_of(const values& list) {
  const auto at = [&](int d) { return static_cast<std::size_t>(list.at(d)); };
  if constexpr (N == 1) return sycl::range<1>{at(0)};
  if constexpr (N == 2) return sycl::range<2>{at(0), at(1)};
  if constexpr (N == 3) return sycl::range<3>{at(0), at(1), at(2)};
}

template <int N>
sycl::id<N> id_of(const values& list) {
  return sycl::id<N>{range_of<N>(list)};
}

[[noreturn]] inline void left_out(const std::string& what) {
  throw std::invalid_argument{"the interpreter was built without " + what};
}

}  // namespace litmus::explore
