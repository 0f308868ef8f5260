#pragma once

#include <sycl/detail/handle.hpp>
#include <sycl/id.hpp>
#include <sycl/nd_range.hpp>

namespace sycl {

// Work-items run one after another, so there are no barriers and no group functions.
template <int Dimensions = 1>
class nd_item {
 public:
  static constexpr int dimensions = Dimensions;

  id<Dimensions> get_global_id() const {
    return group_ * id<Dimensions>(get_local_range()) + local_;
  }
  std::size_t get_global_id(int dimension) const { return get_global_id()[dimension]; }
  std::size_t get_global_linear_id() const {
    return detail::linearize(get_global_id(), get_global_range());
  }
  id<Dimensions> get_local_id() const { return local_; }
  std::size_t get_local_id(int dimension) const { return local_[dimension]; }
  std::size_t get_local_linear_id() const { return detail::linearize(local_, get_local_range()); }
  std::size_t get_group(int dimension) const { return group_[dimension]; }
  std::size_t get_group_linear_id() const { return detail::linearize(group_, get_group_range()); }

  nd_range<Dimensions> get_nd_range() const { return space_; }
  range<Dimensions> get_global_range() const { return space_.get_global_range(); }
  std::size_t get_global_range(int dimension) const { return get_global_range()[dimension]; }
  range<Dimensions> get_local_range() const { return space_.get_local_range(); }
  std::size_t get_local_range(int dimension) const { return get_local_range()[dimension]; }
  range<Dimensions> get_group_range() const { return space_.get_group_range(); }
  std::size_t get_group_range(int dimension) const { return get_group_range()[dimension]; }

 private:
  nd_item(const nd_range<Dimensions>& space, const id<Dimensions>& group,
          const id<Dimensions>& local)
      : space_(space), group_(group), local_(local) {}

  nd_range<Dimensions> space_;
  id<Dimensions> group_;
  id<Dimensions> local_;
  friend detail::internals;
};

}  // namespace sycl
