#pragma once

#include <sycl/range.hpp>

namespace sycl {

template <int Dimensions = 1>
class nd_range {
 public:
  static constexpr int dimensions = Dimensions;

  nd_range(range<Dimensions> global, range<Dimensions> local) : global_(global), local_(local) {}

  range<Dimensions> get_global_range() const { return global_; }
  range<Dimensions> get_local_range() const { return local_; }
  range<Dimensions> get_group_range() const {
    return local_.size() == 0 ? range<Dimensions>{} : global_ / local_;
  }

  friend bool operator==(const nd_range& left, const nd_range& right) {
    return left.global_ == right.global_ && left.local_ == right.local_;
  }
  friend bool operator!=(const nd_range& left, const nd_range& right) { return !(left == right); }

 private:
  range<Dimensions> global_;
  range<Dimensions> local_;
};

}  // namespace sycl
