#pragma once

#include <sycl/buffer_allocator.hpp>
#include <sycl/detail/buffer_core.hpp>

#include <iterator>

namespace sycl {
namespace detail {

template <typename Container>
using container_pointer =
    decltype(std::size(std::declval<Container&>()), void(), std::data(std::declval<Container&>()));

template <typename Iterator>
using if_iterator =
    only_if<std::is_base_of_v<std::input_iterator_tag,
                              typename std::iterator_traits<Iterator>::iterator_category>>;

template <typename Allocator>
using if_allocator = decltype(std::declval<Allocator&>().allocate(1), 0);

}  // namespace detail

template <typename T, int Dimensions, typename AllocatorT>
class buffer : public detail::reference_semantics<buffer<T, Dimensions, AllocatorT>>,
               public detail::property_owner<buffer<T, Dimensions, AllocatorT>>,
               private detail::buffer_tag {
  using element = std::remove_const_t<T>;
  using source = detail::buffer_source;
  using kind = source::kind;

  template <typename Container>
  using if_container =
      detail::only_if<Dimensions == 1 &&
                      std::is_convertible_v<detail::container_pointer<Container>, const T*>>;

  // A shared_ptr<T> or shared_ptr<T[]>, or a unique_ptr that converts to one.
  template <typename Pointer>
  using if_shared =
      detail::only_if<std::is_convertible_v<typename std::decay_t<Pointer>::element_type*, T*> &&
                      std::is_convertible_v<Pointer, std::shared_ptr<const void>>>;

  template <typename U, int D>
  using reinterpreted = buffer<
      U, D,
      typename std::allocator_traits<AllocatorT>::template rebind_alloc<std::remove_const_t<U>>>;

 public:
  using value_type = T;
  using reference = value_type&;
  using const_reference = const value_type&;
  using allocator_type = AllocatorT;

  buffer(const range<Dimensions>& extent, AllocatorT allocator,
         const property_list& properties = {})
      : buffer(source{}, extent, allocator, properties) {}
  buffer(const range<Dimensions>& extent, const property_list& properties = {})
      : buffer(extent, AllocatorT(), properties) {}

  buffer(T* host, const range<Dimensions>& extent, AllocatorT allocator,
         const property_list& properties = {})
      : buffer(attach(kind::pointer, host), extent, allocator, properties) {}
  buffer(T* host, const range<Dimensions>& extent, const property_list& properties = {})
      : buffer(host, extent, AllocatorT(), properties) {}

  template <typename U = T, detail::only_if<!std::is_const_v<U>> = 0>
  buffer(const element* host, const range<Dimensions>& extent, AllocatorT allocator,
         const property_list& properties = {})
      : buffer(attach(kind::pointer, host), extent, allocator, properties) {}
  template <typename U = T, detail::only_if<!std::is_const_v<U>> = 0>
  buffer(const element* host, const range<Dimensions>& extent, const property_list& properties = {})
      : buffer(host, extent, AllocatorT(), properties) {}

  template <typename Container, if_container<Container> = 0>
  buffer(Container& container, AllocatorT allocator, const property_list& properties = {})
      : buffer(attach(kind::container, std::data(container)), std::size(container), allocator,
               properties) {}
  template <typename Container, if_container<Container> = 0>
  buffer(Container& container, const property_list& properties = {})
      : buffer(container, AllocatorT(), properties) {}

  template <typename Pointer, if_shared<Pointer> = 0>
  buffer(Pointer&& host, const range<Dimensions>& extent, AllocatorT allocator,
         const property_list& properties = {})
      : buffer(share(std::forward<Pointer>(host)), extent, allocator, properties) {}
  template <typename Pointer, if_shared<Pointer> = 0>
  buffer(Pointer&& host, const range<Dimensions>& extent, const property_list& properties = {})
      : buffer(std::forward<Pointer>(host), extent, AllocatorT(), properties) {}

  template <typename InputIterator, detail::if_iterator<InputIterator> = 0>
  buffer(InputIterator first, InputIterator last, AllocatorT allocator,
         const property_list& properties = {})
      : buffer(gather(first, last), allocator, properties) {}
  template <typename InputIterator, detail::if_iterator<InputIterator> = 0>
  buffer(InputIterator first, InputIterator last, const property_list& properties = {})
      : buffer(first, last, AllocatorT(), properties) {}

  buffer(buffer& parent, const id<Dimensions>& base, const range<Dimensions>& extent)
      : buffer(parent.core_.sub_buffer(detail::pad(base), detail::pad(extent)), parent.allocator_) {
  }

  range<Dimensions> get_range() const { return detail::unpad<range<Dimensions>>(core_.extent()); }
  std::size_t size() const noexcept { return core_.size(); }
  std::size_t byte_size() const noexcept { return core_.byte_size(); }
  std::size_t get_count() const { return size(); }
  std::size_t get_size() const { return byte_size(); }
  AllocatorT get_allocator() const { return allocator_; }
  bool is_sub_buffer() const { return core_.is_sub_buffer(); }

  template <access_mode Mode = detail::default_mode<T>, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler& group) {
    return {*this, group};
  }
  template <access_mode Mode = detail::default_mode<T>, target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler& group, range<Dimensions> extent,
                                                   id<Dimensions> offset = {}) {
    return {*this, group, extent, offset};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access() {
    return {*this};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access(range<Dimensions> extent,
                                                                id<Dimensions> offset = {}) {
    return {*this, extent, offset};
  }
  template <typename... Arguments>
  auto get_access(Arguments&&... arguments) {
    return accessor(*this, std::forward<Arguments>(arguments)...);
  }
  template <typename... Arguments>
  auto get_host_access(Arguments&&... arguments) {
    return host_accessor(*this, std::forward<Arguments>(arguments)...);
  }

  template <typename Destination = std::nullptr_t>
  void set_final_data(Destination destination = nullptr) {
    if constexpr (std::is_null_pointer_v<Destination> || std::is_same_v<Destination, element*>) {
      core_.set_final_data(destination);
    } else if constexpr (std::is_convertible_v<Destination, std::weak_ptr<void>>) {
      static_assert(std::is_same_v<typename Destination::element_type, element>);
      core_.set_final_data(std::weak_ptr<void>(destination));
    } else {
      core_.set_final_data(std::unique_ptr<detail::destination>(
          new detail::iterator_destination<T, Destination>(std::move(destination))));
    }
  }
  void set_write_back(bool flag = true) { core_.set_write_back(flag); }

  template <typename U, int D>
  reinterpreted<U, D> reinterpret(range<D> extent) const {
    using result = reinterpreted<U, D>;
    return detail::internals::make<result>(core_.reinterpret(detail::pad(extent), sizeof(U)),
                                           typename result::allocator_type(allocator_));
  }
  template <typename U, int D = Dimensions,
            detail::only_if<D == 1 || (D == Dimensions && sizeof(U) == sizeof(T))> = 0>
  reinterpreted<U, D> reinterpret() const {
    if constexpr (D == 1) {
      return reinterpret<U, 1>(range<1>(byte_size() / sizeof(U)));
    } else {
      return reinterpret<U, D>(get_range());
    }
  }

 private:
  // Wrapped, because std::vector<bool> has no data().
  struct cell {
    element value;
  };
  struct gathered {
    std::vector<cell> cells;
  };

  buffer(detail::buffer_core core, const AllocatorT& allocator)
      : core_(std::move(core)), allocator_(allocator) {}
  buffer(source from, const range<Dimensions>& extent, const AllocatorT& allocator,
         const property_list& properties)
      : core_(std::move(from), detail::pad(extent), sizeof(T), std::is_const_v<T>,
              new detail::allocator_model<AllocatorT>(allocator), properties),
        allocator_(allocator) {}
  buffer(const gathered& values, const AllocatorT& allocator, const property_list& properties)
      : buffer(source{kind::iterators, values.cells.data()}, values.cells.size(), allocator,
               properties) {}

  template <typename U>
  static source attach(kind origin, U* host) {
    return {origin, host, !std::is_const_v<U> && !std::is_const_v<T>};
  }
  template <typename Pointer>
  static source share(Pointer&& host) {
    source result = attach(kind::shared_pointer, host.get());
    result.owner = std::forward<Pointer>(host);
    return result;
  }
  // In one pass, which is all that an input iterator allows.
  template <typename InputIterator>
  static gathered gather(InputIterator first, InputIterator last) {
    static_assert(Dimensions == 1, "a buffer made from iterators has one dimension");
    gathered values;
    for (; first != last; ++first) values.cells.push_back({static_cast<element>(*first)});
    return values;
  }

  const void* identity() const { return core_.state().get(); }
  const property_list& properties() const { return core_.properties(); }

  detail::buffer_core core_;
  AllocatorT allocator_;
  friend detail::internals;
};

template <typename InputIterator, typename AllocatorT, detail::if_allocator<AllocatorT> = 0>
buffer(InputIterator, InputIterator, AllocatorT, const property_list& = {})
    -> buffer<typename std::iterator_traits<InputIterator>::value_type, 1, AllocatorT>;
template <typename InputIterator>
buffer(InputIterator, InputIterator, const property_list& = {})
    -> buffer<typename std::iterator_traits<InputIterator>::value_type, 1>;
template <typename T, int Dimensions, typename AllocatorT, detail::if_allocator<AllocatorT> = 0>
buffer(const T*, const range<Dimensions>&, AllocatorT, const property_list& = {})
    -> buffer<T, Dimensions, AllocatorT>;
template <typename T, int Dimensions>
buffer(const T*, const range<Dimensions>&, const property_list& = {}) -> buffer<T, Dimensions>;
template <typename T, int Dimensions>
buffer(const std::shared_ptr<T>&, const range<Dimensions>&, const property_list& = {})
    -> buffer<std::remove_extent_t<T>, Dimensions>;
template <typename T, int Dimensions, typename AllocatorT, detail::if_allocator<AllocatorT> = 0>
buffer(const std::shared_ptr<T>&, const range<Dimensions>&, AllocatorT, const property_list& = {})
    -> buffer<std::remove_extent_t<T>, Dimensions, AllocatorT>;
template <typename Container, typename AllocatorT, detail::if_allocator<AllocatorT> = 0>
buffer(Container&, AllocatorT, const property_list& = {})
    -> buffer<typename Container::value_type, 1, AllocatorT>;
template <typename Container, typename = detail::container_pointer<Container>>
buffer(Container&, const property_list& = {}) -> buffer<typename Container::value_type, 1>;

}  // namespace sycl

template <typename T, int Dimensions, typename AllocatorT>
struct std::hash<sycl::buffer<T, Dimensions, AllocatorT>> : sycl::detail::identity_hash {};
