#pragma once

#include <sycl/range.hpp>

namespace sycl {

template <int Dimensions = 1, bool WithOffset = true>
class item;

namespace detail {
// Only a one-dimensional index converts to a number.
template <int Dimensions>
using scalar_index = std::conditional_t<Dimensions == 1, std::size_t, unavailable>;
}  // namespace detail

template <int Dimensions = 1>
class id : public detail::coordinates<id<Dimensions>, Dimensions> {
  template <typename Scalar>
  using if_comparable = detail::only_if<Dimensions == 1 && std::is_integral_v<Scalar>>;

 public:
  using detail::coordinates<id, Dimensions>::coordinates;

  constexpr id() = default;
  constexpr id(const range<Dimensions>& extent) {
    for (int d = 0; d < Dimensions; ++d) (*this)[d] = extent[d];
  }
  template <bool WithOffset>
  id(const item<Dimensions, WithOffset>& work_item) : id(work_item.get_id()) {}

  operator detail::scalar_index<Dimensions>() const { return this->get(0); }

  // Without these, `index == 0` could convert either side.
  template <typename Scalar, if_comparable<Scalar> = 0>
  friend bool operator==(const id& left, Scalar right) {
    return left[0] == static_cast<std::size_t>(right);
  }
  template <typename Scalar, if_comparable<Scalar> = 0>
  friend bool operator==(Scalar left, const id& right) {
    return right[0] == static_cast<std::size_t>(left);
  }
  template <typename Scalar, if_comparable<Scalar> = 0>
  friend bool operator!=(const id& left, Scalar right) {
    return !(left == right);
  }
  template <typename Scalar, if_comparable<Scalar> = 0>
  friend bool operator!=(Scalar left, const id& right) {
    return !(right == left);
  }
};

id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
id(std::size_t, std::size_t, std::size_t) -> id<3>;

namespace detail {

// Row-major order: the last dimension varies fastest.
template <int Dimensions>
std::size_t linearize(const id<Dimensions>& index, const range<Dimensions>& extent) {
  std::size_t linear = 0;
  for (int d = 0; d < Dimensions; ++d) linear = linear * extent[d] + index[d];
  return linear;
}

template <int Dimensions>
id<Dimensions> delinearize(std::size_t linear, const range<Dimensions>& extent) {
  id<Dimensions> index;
  for (int d = Dimensions - 1; d > 0; --d) {
    index[d] = linear % extent[d];
    linear /= extent[d];
  }
  index[0] = linear;
  return index;
}

}  // namespace detail
}  // namespace sycl
