#pragma once

#include <sycl/detail/accessor_core.hpp>
#include <sycl/detail/accessor_iterator.hpp>
#include <sycl/item.hpp>

namespace sycl::detail {

// A zero-dimensional accessor reaches the first element of a one-dimensional buffer.
template <int Dimensions>
inline constexpr int rank = Dimensions == 0 ? 1 : Dimensions;

template <typename DataT, access_mode Mode>
using accessed = std::conditional_t<Mode == access_mode::read, const DataT, DataT>;

// `accessor[i]` with `Left` more subscripts to come.
template <typename T, int Left>
struct subscript {
  const window& elements;
  id<3> index;

  decltype(auto) operator[](std::size_t position) const {
    id<3> next = index;
    next[3 - Left] = position;
    if constexpr (Left == 1) {
      return *reinterpret_cast<T*>(elements.at(next));
    } else {
      return subscript<T, Left - 1>{elements, next};
    }
  }
};

// The sizes, subscripts and iterators of every kind of accessor. T is const if it is read-only.
template <typename T, int Dimensions>
class accessor_base : public property_owner<accessor_base<T, Dimensions>>, private accessor_tag {
  static_assert(Dimensions >= 0 && Dimensions <= 3, "an accessor has zero to three dimensions");

 public:
  using value_type = T;
  using reference = T&;
  using const_reference = const T&;
  using iterator = accessor_iterator<T>;
  using const_iterator = accessor_iterator<const T>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;

  bool empty() const noexcept { return core_.empty(); }
  size_type size() const noexcept { return core_.size(); }
  size_type byte_size() const noexcept { return core_.byte_size(); }
  size_type max_size() const noexcept { return static_cast<size_type>(-1) / 2 / sizeof(T); }
  size_type get_count() const { return size(); }
  size_type get_size() const { return byte_size(); }

  range<rank<Dimensions>> get_range() const {
    return unpad<range<rank<Dimensions>>>(core_.elements().extent);
  }
  id<rank<Dimensions>> get_offset() const {
    return unpad<id<rank<Dimensions>>>(core_.elements().offset);
  }

  operator std::conditional_t<Dimensions == 0, T&, unavailable>() const { return *begin(); }

  T& operator[](id<rank<Dimensions>> index) const {
    static_assert(Dimensions > 0, "a zero-dimensional accessor has no subscript");
    const window& elements = core_.elements();
    std::size_t linear = 0;
    for (int d = 3 - Dimensions; d < 3; ++d) {
      linear = linear * elements.array[d] + elements.offset[d] + index[d - (3 - Dimensions)];
    }
    return reinterpret_cast<T*>(elements.data)[linear];
  }
  T& operator[](const item<rank<Dimensions>>& index) const { return (*this)[index.get_id()]; }
  decltype(auto) operator[](std::size_t index) const {
    if constexpr (Dimensions <= 1) {
      return (*this)[id<1>(index)];
    } else {
      return subscript<T, Dimensions>{core_.elements(), {}}[index];
    }
  }

  iterator begin() const noexcept { return {&core_.elements(), 0}; }
  iterator end() const noexcept { return begin() + static_cast<difference_type>(size()); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
  const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }

 protected:
  // The right side of `accessor = value`, which only a writable scalar accessor offers.
  using scalar = std::conditional_t<Dimensions == 0 && !std::is_const_v<T>, T, unavailable>;

  accessor_base() : core_(accessor_core::without_buffer()) {}
  explicit accessor_base(accessor_core core) : core_(std::move(core)) {}

  T* data() const noexcept { return static_cast<T*>(core_.pointer()); }
  const void* identity() const { return core_.state().get(); }
  const property_list& properties() const { return core_.properties(); }

  accessor_core core_;
  friend internals;
};

// Any buffer that an accessor to `T` may be made from; a const element needs a const `T`.
template <typename T, int Dimensions, target Target = target::host_buffer>
class buffer_argument {
 public:
  template <typename U, typename Allocator,
            only_if<std::is_same_v<U, T> || std::is_same_v<const U, T>> = 0>
  buffer_argument(buffer<U, rank<Dimensions>, Allocator>& source)
      : core_(internals::core(source)) {}

  access_request whole(access_mode mode, const property_list& properties) const {
    range<3> extent = core_.extent();
    if (Dimensions == 0 && extent[2] > 1) extent[2] = 1;
    return {core_, mode, properties, extent, {}, Target};
  }
  access_request part(access_mode mode, const property_list& properties,
                      const range<rank<Dimensions>>& extent,
                      const id<rank<Dimensions>>& offset) const {
    static_assert(Dimensions > 0, "a zero-dimensional accessor has no range");
    return {core_, mode, properties, pad(extent), pad(offset), Target};
  }

 private:
  const buffer_core& core_;
};

template <typename Tag>
struct tag_traits;
template <access_mode Mode>
struct tag_traits<mode_tag_t<Mode>> {
  static constexpr access_mode mode = Mode;
  static constexpr target where = target::device;
};
template <access_mode Mode, target Target>
struct tag_traits<mode_target_tag_t<Mode, Target>> {
  static constexpr access_mode mode = Mode;
  static constexpr target where = Target;
};

// Keep a deduction guide's range and offset out of deduction, so that they can be converted to.
template <int Dimensions>
using range_of = range<Dimensions + 0>;
template <int Dimensions>
using id_of = id<Dimensions + 0>;

// An accessor converts to a read-only one of the same elements, unless it is write-only.
template <typename From, access_mode FromMode, typename To, access_mode ToMode>
using if_converts = only_if<std::is_same_v<const From, const To> && ToMode == access_mode::read &&
                            (FromMode == access_mode::read || FromMode == access_mode::read_write)>;

}  // namespace sycl::detail
