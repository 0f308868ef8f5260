#pragma once

#include <sycl/detail/coordinates.hpp>

namespace sycl {

template <int Dimensions = 1>
class range : public detail::coordinates<range<Dimensions>, Dimensions> {
 public:
  using detail::coordinates<range, Dimensions>::coordinates;

  constexpr std::size_t size() const {
    std::size_t product = 1;
    for (int d = 0; d < Dimensions; ++d) product *= this->get(d);
    return product;
  }
};

range(std::size_t) -> range<1>;
range(std::size_t, std::size_t) -> range<2>;
range(std::size_t, std::size_t, std::size_t) -> range<3>;

}  // namespace sycl
