#pragma once

#include <sycl/id.hpp>

namespace sycl::detail {

// The library sees every range and id in three dimensions, padded at the front.
template <typename Padded, typename Coordinates>
Padded padded(const Coordinates& given, Padded result) {
  for (int d = 0; d < Coordinates::dimensions; ++d) {
    result[3 - Coordinates::dimensions + d] = given[d];
  }
  return result;
}

template <int Dimensions>
range<3> pad(const range<Dimensions>& extent) {
  return padded(extent, range<3>(1, 1, 1));
}

template <int Dimensions>
id<3> pad(const id<Dimensions>& index) {
  return padded(index, id<3>());
}

template <typename Coordinates, typename Padded>
Coordinates unpad(const Padded& given) {
  Coordinates result;
  for (int d = 0; d < Coordinates::dimensions; ++d) {
    result[d] = given[3 - Coordinates::dimensions + d];
  }
  return result;
}

inline bool fits(const id<3>& offset, const range<3>& extent, const range<3>& array) {
  for (int d = 0; d < 3; ++d) {
    if (offset[d] > array[d] || extent[d] > array[d] - offset[d]) return false;
  }
  return true;
}

// A box of elements inside a row-major array.
struct window {
  char* data = nullptr;  // The array's first element.
  std::size_t element_size = 0;
  range<3> array;
  range<3> extent;
  id<3> offset;

  char* at(const id<3>& index) const {
    return data + linearize(offset + index, array) * element_size;
  }
};

}  // namespace sycl::detail
