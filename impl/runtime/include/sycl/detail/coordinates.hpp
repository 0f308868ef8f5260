#pragma once

#include <sycl/detail/forward.hpp>

namespace sycl::detail {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.
#define SYCL_LITMUS_BINARY(op)                                            \
  friend Derived operator op(const Derived& left, const Derived& right) { \
    Derived result = left;                                                \
    for (int d = 0; d < Dimensions; ++d) result[d] = left[d] op right[d]; \
    return result;                                                        \
  }                                                                       \
  template <typename Scalar, if_scalar<Scalar> = 0>                       \
  friend Derived operator op(const Derived& left, Scalar right) {         \
    return left op filled(right);                                         \
  }                                                                       \
  template <typename Scalar, if_scalar<Scalar> = 0>                       \
  friend Derived operator op(Scalar left, const Derived& right) {         \
    return filled(left) op right;                                         \
  }
#define SYCL_LITMUS_ARITHMETIC(op)                                       \
  SYCL_LITMUS_BINARY(op)                                                 \
  template <typename Right>                                              \
  friend Derived& operator op## = (Derived & left, const Right& right) { \
    return left = left op right;                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)

// What `range` and `id` share: one to three numbers with element-wise operators.
template <typename Derived, int Dimensions>
class coordinates {
  static_assert(Dimensions >= 1 && Dimensions <= 3, "SYCL has one, two or three dimensions");

  template <typename Scalar>
  using if_scalar = only_if<std::is_integral_v<Scalar> || std::is_enum_v<Scalar>>;

 public:
  static constexpr int dimensions = Dimensions;

  constexpr coordinates() = default;
  template <int D = Dimensions, only_if<D == 1> = 0>
  constexpr coordinates(std::size_t first) : values_{first} {}
  template <int D = Dimensions, only_if<D == 2> = 0>
  constexpr coordinates(std::size_t first, std::size_t second) : values_{first, second} {}
  template <int D = Dimensions, only_if<D == 3> = 0>
  constexpr coordinates(std::size_t first, std::size_t second, std::size_t third)
      : values_{first, second, third} {}

  constexpr std::size_t get(int dimension) const { return values_[dimension]; }
  constexpr std::size_t operator[](int dimension) const { return values_[dimension]; }
  constexpr std::size_t& operator[](int dimension) { return values_[dimension]; }

  friend bool operator==(const Derived& left, const Derived& right) {
    for (int d = 0; d < Dimensions; ++d) {
      if (left[d] != right[d]) return false;
    }
    return true;
  }
  friend bool operator!=(const Derived& left, const Derived& right) { return !(left == right); }

  SYCL_LITMUS_ARITHMETIC(+)
  SYCL_LITMUS_ARITHMETIC(-)
  SYCL_LITMUS_ARITHMETIC(*)
  SYCL_LITMUS_ARITHMETIC(/)
  SYCL_LITMUS_ARITHMETIC(%)
  SYCL_LITMUS_ARITHMETIC(<<)
  SYCL_LITMUS_ARITHMETIC(>>)
  SYCL_LITMUS_ARITHMETIC(&)
  SYCL_LITMUS_ARITHMETIC(|)
  SYCL_LITMUS_ARITHMETIC(^)
  SYCL_LITMUS_BINARY(<)
  SYCL_LITMUS_BINARY(>)
  SYCL_LITMUS_BINARY(<=)
  SYCL_LITMUS_BINARY(>=)

 private:
  static Derived filled(std::size_t value) {
    Derived result;
    for (int d = 0; d < Dimensions; ++d) result[d] = value;
    return result;
  }

  std::size_t values_[Dimensions] = {};
};

#undef SYCL_LITMUS_ARITHMETIC
#undef SYCL_LITMUS_BINARY

}  // namespace sycl::detail
