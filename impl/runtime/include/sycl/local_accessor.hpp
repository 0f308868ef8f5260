#pragma once

#include <sycl/detail/accessor_base.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <typename DataT, int Dimensions>
class local_accessor : public detail::accessor_base<DataT, Dimensions>,
                       public detail::reference_semantics<local_accessor<DataT, Dimensions>> {
  using base = detail::accessor_base<DataT, Dimensions>;
  using core = detail::accessor_core;

 public:
  template <access::decorated Decoration>
  using accessor_ptr = local_ptr<DataT, Decoration>;

  local_accessor() = default;
  template <int D = Dimensions, detail::only_if<D == 0> = 0>
  local_accessor(handler& group, const property_list& = {})
      : base(core::local({1, 1, 1}, sizeof(DataT), alignof(DataT), group)) {}
  template <int D = Dimensions, detail::only_if<D != 0> = 0>
  local_accessor(range<detail::rank<Dimensions>> extent, handler& group, const property_list& = {})
      : base(core::local(detail::pad(extent), sizeof(DataT), alignof(DataT), group)) {}

  template <typename From, detail::only_if<std::is_same_v<const From, DataT>> = 0>
  local_accessor(const local_accessor<From, Dimensions>& other)
      : base(detail::internals::core(other)) {}

  const local_accessor& operator=(const typename base::scalar& value) const {
    *this->begin() = value;
    return *this;
  }

  void swap(local_accessor& other) { this->core_.swap(other.core_); }
  local_ptr<DataT> get_pointer() const noexcept { return local_ptr<DataT>(this->data()); }
  template <access::decorated Decoration>
  accessor_ptr<Decoration> get_multi_ptr() const noexcept {
    return accessor_ptr<Decoration>(this->data());
  }
};

}  // namespace sycl

template <typename DataT, int Dimensions>
struct std::hash<sycl::local_accessor<DataT, Dimensions>> : sycl::detail::identity_hash {};
