#pragma once

#include <sycl/detail/accessor_base.hpp>

namespace sycl {

template <typename DataT, int Dimensions, access_mode Mode>
class host_accessor : public detail::accessor_base<detail::accessed<DataT, Mode>, Dimensions>,
                      public detail::reference_semantics<host_accessor<DataT, Dimensions, Mode>> {
  static_assert(Mode == access_mode::read || !std::is_const_v<DataT>,
                "const elements are read-only");

  using base = detail::accessor_base<detail::accessed<DataT, Mode>, Dimensions>;
  using core = detail::accessor_core;
  using source_type = detail::buffer_argument<detail::accessed<DataT, Mode>, Dimensions>;
  using extent_type = range<detail::rank<Dimensions>>;
  using offset_type = id<detail::rank<Dimensions>>;
  using tag_type = mode_tag_t<Mode>;

 public:
  host_accessor() = default;

  template <typename Buffer, detail::only_if<std::is_convertible_v<Buffer&, source_type>> = 0>
  host_accessor(Buffer& source, const property_list& properties = {})
      : base(core::host(source_type(source).whole(Mode, properties))) {}
  host_accessor(source_type source, tag_type, const property_list& properties = {})
      : base(core::host(source.whole(Mode, properties))) {}
  host_accessor(source_type source, extent_type extent, const property_list& properties = {})
      : host_accessor(source, extent, offset_type(), properties) {}
  host_accessor(source_type source, extent_type extent, tag_type,
                const property_list& properties = {})
      : host_accessor(source, extent, properties) {}
  host_accessor(source_type source, extent_type extent, offset_type offset,
                const property_list& properties = {})
      : base(core::host(source.part(Mode, properties, extent, offset))) {}
  host_accessor(source_type source, extent_type extent, offset_type offset, tag_type,
                const property_list& properties = {})
      : host_accessor(source, extent, offset, properties) {}

  template <typename From, access_mode FromMode,
            detail::if_converts<From, FromMode, DataT, Mode> = 0>
  host_accessor(const host_accessor<From, Dimensions, FromMode>& other)
      : base(detail::internals::core(other).as_read_only()) {}

  const host_accessor& operator=(const typename base::scalar& value) const {
    *this->begin() = value;
    return *this;
  }

  void swap(host_accessor& other) { this->core_.swap(other.core_); }
  typename base::value_type* get_pointer() const noexcept { return this->data(); }
};

template <typename T, int D, typename A>
host_accessor(buffer<T, D, A>&, const property_list& = {}) -> host_accessor<T, D>;
template <typename T, int D, typename A, typename Tag>
host_accessor(buffer<T, D, A>&, Tag, const property_list& = {})
    -> host_accessor<T, D, detail::tag_traits<Tag>::mode>;
template <typename T, int D, typename A>
host_accessor(buffer<T, D, A>&, detail::range_of<D>, const property_list& = {})
    -> host_accessor<T, D>;
template <typename T, int D, typename A, typename Tag>
host_accessor(buffer<T, D, A>&, detail::range_of<D>, Tag, const property_list& = {})
    -> host_accessor<T, D, detail::tag_traits<Tag>::mode>;
template <typename T, int D, typename A>
host_accessor(buffer<T, D, A>&, detail::range_of<D>, detail::id_of<D>, const property_list& = {})
    -> host_accessor<T, D>;
template <typename T, int D, typename A, typename Tag>
host_accessor(buffer<T, D, A>&, detail::range_of<D>, detail::id_of<D>, Tag,
              const property_list& = {}) -> host_accessor<T, D, detail::tag_traits<Tag>::mode>;

}  // namespace sycl

template <typename DataT, int Dimensions, sycl::access_mode Mode>
struct std::hash<sycl::host_accessor<DataT, Dimensions, Mode>> : sycl::detail::identity_hash {};
