#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/id.hpp>
#include <sycl/nd_range.hpp>

namespace sycl {
namespace detail {
class work_group;
void wait_at_barrier(work_group& running);
}  // namespace detail

template <int Dimensions = 1>
class group {
 public:
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  id<Dimensions> get_group_id() const { return group_; }
  std::size_t get_group_id(int dimension) const { return group_[dimension]; }
  std::size_t operator[](int dimension) const { return group_[dimension]; }
  std::size_t get_group_linear_id() const { return detail::linearize(group_, get_group_range()); }
  id<Dimensions> get_local_id() const { return local_; }
  std::size_t get_local_id(int dimension) const { return local_[dimension]; }
  std::size_t get_local_linear_id() const { return detail::linearize(local_, get_local_range()); }
  bool leader() const { return get_local_linear_id() == 0; }

  range<Dimensions> get_group_range() const { return space_.get_group_range(); }
  std::size_t get_group_range(int dimension) const { return get_group_range()[dimension]; }
  range<Dimensions> get_local_range() const { return space_.get_local_range(); }
  std::size_t get_local_range(int dimension) const { return get_local_range()[dimension]; }

 private:
  group(const nd_range<Dimensions>& space, std::size_t group_index, std::size_t local_index,
        detail::work_group& running)
      : space_(space),
        group_(detail::delinearize(group_index, space.get_group_range())),
        local_(detail::delinearize(local_index, space.get_local_range())),
        state_(&running) {}

  nd_range<Dimensions> space_;
  id<Dimensions> group_;
  id<Dimensions> local_;
  detail::work_group* state_;
  friend detail::internals;
};

template <int Dimensions>
void group_barrier(const group<Dimensions>& members, memory_scope = memory_scope::work_group) {
  detail::wait_at_barrier(*detail::internals::state(members));
}

}  // namespace sycl
