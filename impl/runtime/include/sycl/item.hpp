#pragma once

#include <sycl/detail/handle.hpp>
#include <sycl/id.hpp>

namespace sycl {

template <int Dimensions, bool WithOffset>
class item {
 public:
  static constexpr int dimensions = Dimensions;

  id<Dimensions> get_id() const { return id_; }
  std::size_t get_id(int dimension) const { return id_[dimension]; }
  std::size_t operator[](int dimension) const { return id_[dimension]; }
  range<Dimensions> get_range() const { return range_; }
  std::size_t get_range(int dimension) const { return range_[dimension]; }
  std::size_t get_linear_id() const { return detail::linearize(id_, range_); }
  operator detail::scalar_index<Dimensions>() const { return id_[0]; }

  friend bool operator==(const item& left, const item& right) {
    return left.id_ == right.id_ && left.range_ == right.range_;
  }
  friend bool operator!=(const item& left, const item& right) { return !(left == right); }

 private:
  item(const id<Dimensions>& index, const range<Dimensions>& extent) : id_(index), range_(extent) {}

  id<Dimensions> id_;
  range<Dimensions> range_;
  friend detail::internals;
};

}  // namespace sycl
