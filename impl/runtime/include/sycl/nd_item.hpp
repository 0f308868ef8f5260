#pragma once

#include <sycl/group.hpp>

namespace sycl {

template <int Dimensions = 1>
class nd_item {
 public:
  static constexpr int dimensions = Dimensions;

  id<Dimensions> get_global_id() const {
    return group_.get_group_id() * id<Dimensions>(get_local_range()) + get_local_id();
  }
  std::size_t get_global_id(int dimension) const { return get_global_id()[dimension]; }
  std::size_t get_global_linear_id() const {
    return detail::linearize(get_global_id(), get_global_range());
  }
  id<Dimensions> get_local_id() const { return group_.get_local_id(); }
  std::size_t get_local_id(int dimension) const { return group_.get_local_id(dimension); }
  std::size_t get_local_linear_id() const { return group_.get_local_linear_id(); }
  group<Dimensions> get_group() const { return group_; }
  std::size_t get_group(int dimension) const { return group_[dimension]; }
  std::size_t get_group_linear_id() const { return group_.get_group_linear_id(); }

  nd_range<Dimensions> get_nd_range() const { return {get_global_range(), get_local_range()}; }
  range<Dimensions> get_global_range() const { return get_group_range() * get_local_range(); }
  std::size_t get_global_range(int dimension) const { return get_global_range()[dimension]; }
  range<Dimensions> get_local_range() const { return group_.get_local_range(); }
  std::size_t get_local_range(int dimension) const { return group_.get_local_range(dimension); }
  range<Dimensions> get_group_range() const { return group_.get_group_range(); }
  std::size_t get_group_range(int dimension) const { return group_.get_group_range(dimension); }

  void barrier(access::fence_space = access::fence_space::global_and_local) const {
    group_barrier(group_);
  }

 private:
  explicit nd_item(const group<Dimensions>& members) : group_(members) {}

  group<Dimensions> group_;
  friend detail::internals;
};

}  // namespace sycl
