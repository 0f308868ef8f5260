#pragma once

#include <sycl/detail/accessor_base.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <typename DataT, int Dimensions, access_mode Mode, target Target,
          access::placeholder IsPlaceholder>
class accessor
    : public detail::accessor_base<detail::accessed<DataT, Mode>, Dimensions>,
      public detail::reference_semantics<accessor<DataT, Dimensions, Mode, Target, IsPlaceholder>> {
  static_assert(Mode == access_mode::read || !std::is_const_v<DataT>,
                "const elements are read-only");
  static_assert(Mode != access_mode::atomic, "this runtime has no atomic accessors");

  using base = detail::accessor_base<detail::accessed<DataT, Mode>, Dimensions>;
  using core = detail::accessor_core;
  using source_type = detail::buffer_argument<detail::accessed<DataT, Mode>, Dimensions, Target>;
  using extent_type = range<detail::rank<Dimensions>>;
  using offset_type = id<detail::rank<Dimensions>>;
  using tag_type = mode_tag_t<Mode>;

 public:
  using typename base::value_type;
  template <access::decorated Decoration>
  using accessor_ptr = global_ptr<value_type, Decoration>;

  accessor() = default;

  template <typename Buffer, detail::only_if<std::is_convertible_v<Buffer&, source_type>> = 0>
  accessor(Buffer& source, const property_list& properties = {})
      : base(core::placeholder(source_type(source).whole(Mode, properties))) {}
  accessor(source_type source, tag_type, const property_list& properties = {})
      : base(core::placeholder(source.whole(Mode, properties))) {}
  accessor(source_type source, extent_type extent, const property_list& properties = {})
      : accessor(source, extent, offset_type(), properties) {}
  accessor(source_type source, extent_type extent, tag_type, const property_list& properties = {})
      : accessor(source, extent, properties) {}
  accessor(source_type source, extent_type extent, offset_type offset,
           const property_list& properties = {})
      : base(core::placeholder(source.part(Mode, properties, extent, offset))) {}
  accessor(source_type source, extent_type extent, offset_type offset, tag_type,
           const property_list& properties = {})
      : accessor(source, extent, offset, properties) {}

  accessor(source_type source, handler& group, const property_list& properties = {})
      : base(core::bound(source.whole(Mode, properties), group)) {}
  accessor(source_type source, handler& group, tag_type, const property_list& properties = {})
      : accessor(source, group, properties) {}
  accessor(source_type source, handler& group, extent_type extent,
           const property_list& properties = {})
      : accessor(source, group, extent, offset_type(), properties) {}
  accessor(source_type source, handler& group, extent_type extent, tag_type,
           const property_list& properties = {})
      : accessor(source, group, extent, properties) {}
  accessor(source_type source, handler& group, extent_type extent, offset_type offset,
           const property_list& properties = {})
      : base(core::bound(source.part(Mode, properties, extent, offset), group)) {}
  accessor(source_type source, handler& group, extent_type extent, offset_type offset, tag_type,
           const property_list& properties = {})
      : accessor(source, group, extent, offset, properties) {}

  template <typename From, access_mode FromMode,
            detail::if_converts<From, FromMode, DataT, Mode> = 0>
  accessor(const accessor<From, Dimensions, FromMode, Target, IsPlaceholder>& other)
      : base(detail::internals::core(other).as_read_only()) {}

  const accessor& operator=(const typename base::scalar& value) const {
    *this->begin() = value;
    return *this;
  }

  void swap(accessor& other) { this->core_.swap(other.core_); }
  bool is_placeholder() const { return this->core_.is_placeholder(); }

  auto get_pointer() const noexcept {
    if constexpr (Target == target::host_task) {
      return this->data();
    } else {
      return global_ptr<value_type>(this->data());
    }
  }
  template <access::decorated Decoration>
  accessor_ptr<Decoration> get_multi_ptr() const noexcept {
    return accessor_ptr<Decoration>(this->data());
  }
};

template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, const property_list& = {}) -> accessor<T, D>;
template <typename T, int D, typename A, typename Tag>
accessor(buffer<T, D, A>&, Tag, const property_list& = {})
    -> accessor<T, D, detail::tag_traits<Tag>::mode, detail::tag_traits<Tag>::where>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, detail::range_of<D>, const property_list& = {}) -> accessor<T, D>;
template <typename T, int D, typename A, typename Tag>
accessor(buffer<T, D, A>&, detail::range_of<D>, Tag, const property_list& = {})
    -> accessor<T, D, detail::tag_traits<Tag>::mode, detail::tag_traits<Tag>::where>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, detail::range_of<D>, detail::id_of<D>, const property_list& = {})
    -> accessor<T, D>;
template <typename T, int D, typename A, typename Tag>
accessor(buffer<T, D, A>&, detail::range_of<D>, detail::id_of<D>, Tag, const property_list& = {})
    -> accessor<T, D, detail::tag_traits<Tag>::mode, detail::tag_traits<Tag>::where>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, handler&, const property_list& = {}) -> accessor<T, D>;
template <typename T, int D, typename A, typename Tag>
accessor(buffer<T, D, A>&, handler&, Tag, const property_list& = {})
    -> accessor<T, D, detail::tag_traits<Tag>::mode, detail::tag_traits<Tag>::where>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, handler&, detail::range_of<D>, const property_list& = {})
    -> accessor<T, D>;
template <typename T, int D, typename A, typename Tag>
accessor(buffer<T, D, A>&, handler&, detail::range_of<D>, Tag, const property_list& = {})
    -> accessor<T, D, detail::tag_traits<Tag>::mode, detail::tag_traits<Tag>::where>;
template <typename T, int D, typename A>
accessor(buffer<T, D, A>&, handler&, detail::range_of<D>, detail::id_of<D>,
         const property_list& = {}) -> accessor<T, D>;
template <typename T, int D, typename A, typename Tag>
accessor(buffer<T, D, A>&, handler&, detail::range_of<D>, detail::id_of<D>, Tag,
         const property_list& = {})
    -> accessor<T, D, detail::tag_traits<Tag>::mode, detail::tag_traits<Tag>::where>;

}  // namespace sycl

template <typename DataT, int Dimensions, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder IsPlaceholder>
struct std::hash<sycl::accessor<DataT, Dimensions, Mode, Target, IsPlaceholder>>
    : sycl::detail::identity_hash {};
