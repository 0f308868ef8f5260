// The buffers of a random program, and the host memory behind them.
#pragma once

#include <algorithm>
#include <explore/fields.hpp>
#include <functional>
#include <litmus/contents.hpp>
#include <litmus/explore/blank.hpp>
#include <litmus/explore/host_array.hpp>
#include <litmus/explore/tagged_allocator.hpp>
#include <litmus/explore/unique_copy.hpp>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <utility>
#include <variant>

namespace litmus::explore {

using const_buffer = sycl::buffer<const int, 1>;
using tagged_buffer = sycl::buffer<int, 1, tagged_allocator<int>>;
using any_buffer = std::variant<sycl::buffer<int, 1>, sycl::buffer<int, 2>, sycl::buffer<int, 3>
#if LITMUS_HAS_CONST_DATA
                                ,
                                const_buffer
#endif
#if LITMUS_HAS_ALLOCATOR
                                ,
                                tagged_buffer
#endif
                                >;

template <class Buffer>
inline constexpr int dimensions_of = 1;
template <class T, int N, class Allocator>
inline constexpr int dimensions_of<sycl::buffer<T, N, Allocator>> = N;

template <class Buffer>
inline constexpr bool is_plain = std::is_same_v<Buffer, sycl::buffer<int, dimensions_of<Buffer>>>;

class host_memory {
 public:
  host_memory(std::size_t size, int first, int step, bool at_page)
      : values_{std::make_shared<host_array>(size, first, step, at_page)} {}

  host_array& get() { return *values_; }

  // The application's own shared_ptr. A runtime may keep its copy beyond the program's end.
  const std::shared_ptr<int>& share() {
    return shared_ = {get().data(), [keep = values_](int*) {}};
  }

  // Returns whether there is another owner.
  bool abandon() {
    const std::weak_ptr<int> watcher = shared_;
    shared_.reset();
    return !watcher.expired();
  }

 private:
  std::shared_ptr<host_array> values_;
  std::shared_ptr<int> shared_;
};

class buffer_table {
 public:
  ~buffer_table() {
    while (!handles_.empty()) handles_.erase(std::prev(handles_.end()));  // Sub-buffers first.
  }

  template <class Visitor>
  auto visit(int name, const Visitor& visitor) {
    return std::visit(visitor, handles_.at(name));
  }

  host_memory& memory(int name) { return memory_.at(name); }

  values make(int name, fields& in) {
    const std::string origin = in.word();
    const values shape = in.numbers();
    const int size = std::accumulate(shape.begin(), shape.end(), 1, std::multiplies<>{});
    const bool tagged = in.flag();
    memory_.try_emplace(name, size, 10 * name, 1, in.flag());
    const sycl::property_list properties =
        in.flag() ? sycl::property_list{sycl::property::buffer::use_host_ptr{}}
                  : sycl::property_list{};
    int tag = 0;
    if (tagged) {
#if LITMUS_HAS_ALLOCATOR
      construct<tagged_buffer>(name, origin, shape, tagged_allocator<int>{name + 1}, properties);
      tag = std::get<tagged_buffer>(handles_.at(name)).get_allocator().tag;
#endif
    } else if (origin == "const-element") {
#if LITMUS_HAS_CONST_DATA
      add<const_buffer>(name, std::as_const(memory(name).get()).data(), range_of<1>(shape));
#endif
    } else {
      if (shape.size() == 1) construct<sycl::buffer<int, 1>>(name, origin, shape, properties);
      if (shape.size() == 2) construct<sycl::buffer<int, 2>>(name, origin, shape, properties);
      if (shape.size() == 3) construct<sycl::buffer<int, 3>>(name, origin, shape, properties);
    }
    return {visit(name, [](auto& made) { return static_cast<int>(made.size()); }), tag};
  }

  void copy(int name, fields& in) {
    visit(in.number(), [&](auto& source) {
      using buffer = std::decay_t<decltype(source)>;
      if (in.flag()) {
        add<buffer>(name, unrelated<buffer>()) = source;
      } else {
        add<buffer>(name, source);
      }
    });
  }

  void move(int name, fields& in) {
    const int from = in.number();
    visit(from, [&](auto& source) {
      using buffer = std::decay_t<decltype(source)>;
      if (in.flag()) {
        add<buffer>(name, unrelated<buffer>()) = std::move(source);
      } else {
        add<buffer>(name, std::move(source));
      }
    });
    handles_.erase(from);  // Whether it still keeps the buffer alive is not stated.
  }

  // A handle that is assigned from gets the name `spare`.
  void destroy(int spare, fields& in) {
    const int name = in.number();
    const std::string ending = in.word();
    if (ending == "scope") return void(handles_.erase(name));
    visit(name, [&](auto& handle) {
      using buffer = std::decay_t<decltype(handle)>;
      buffer& other = add<buffer>(spare, unrelated<buffer>());
      ending == "copy-assignment" ? handle = other : handle = std::move(other);
    });
    if (ending != "copy-assignment") handles_.erase(spare);  // A move may swap.
  }

#if LITMUS_HAS_REINTERPRET
  void reinterpret(int name, fields& in) {
    visit(in.number(), [&](auto& source) {
      const values shape = in.numbers();
      if constexpr (is_plain<std::decay_t<decltype(source)>>) {
        if (shape.size() == 1) reinterpret_as<1>(name, source, shape);
        if (shape.size() == 2) reinterpret_as<2>(name, source, shape);
        if (shape.size() == 3) reinterpret_as<3>(name, source, shape);
      }
    });
  }
#endif

#if LITMUS_HAS_SUB_BUFFER
  void make_sub_buffer(int name, fields& in) {
    auto& parent = std::get<sycl::buffer<int, 1>>(handles_.at(in.number()));
    const sycl::id<1> offset = id_of<1>({in.number()});
    add<sycl::buffer<int, 1>>(name, parent, offset, range_of<1>({in.number()}));
  }
#endif

#if LITMUS_HAS_FINAL_DATA
  void set_final_data(int name, fields& in) {
    visit(in.number(), [&](auto& handle) {
      const std::string kind = in.word();
      host_memory& to = memory_.try_emplace(name, in.number(), blank, 0, false).first->second;
      if constexpr (!std::is_same_v<decltype(handle), const_buffer&>) {
        if (kind == "null") handle.set_final_data(nullptr);
        if (kind == "pointer") handle.set_final_data(to.get().data());
#if LITMUS_HAS_FINAL_ITERATOR
        if (kind == "iterator") handle.set_final_data(to.get().begin());
#endif
#if LITMUS_HAS_FINAL_WEAK_POINTER
        if (kind == "weak") handle.set_final_data(std::weak_ptr<int>{to.share()});
#endif
      }
    });
  }
#endif

 private:
  template <class Buffer>
  static Buffer unrelated() {
    constexpr int n = dimensions_of<Buffer>;
    return Buffer(range_of<n>(values(n, 1)));
  }

  template <class Buffer, class... Arguments>
  Buffer& add(int name, Arguments&&... arguments) {
    const auto added = handles_.try_emplace(name, std::in_place_type<Buffer>,
                                            std::forward<Arguments>(arguments)...);
    return std::get<Buffer>(added.first->second);
  }

  template <class Buffer, class... Options>
  void construct(int name, const std::string& origin, const values& shape,
                 const Options&... options) {
    const auto range = range_of<dimensions_of<Buffer>>(shape);
    const auto from = [&](auto&&... source) {
      add<Buffer>(name, std::forward<decltype(source)>(source)..., options...);
    };
    host_array& host = memory(name).get();
    if (origin == "range") return from(range);
    if (origin == "pointer") return from(host.data(), range);
#if LITMUS_HAS_CONST_DATA
    if (origin == "const-pointer") return from(std::as_const(host).data(), range);
#endif
#if LITMUS_HAS_SMART_POINTER
    if (origin == "shared") return from(memory(name).share(), range);
    if (origin == "empty-shared") return from(std::shared_ptr<int>{}, range);
    if (origin == "unique") return from(unique_copy(host), range);
#endif
#if LITMUS_HAS_CONTAINER
    if constexpr (dimensions_of<Buffer> == 1) {
      if (origin == "container") return from(host);
      if (origin == "iterators") return from(host.begin(), host.end());
    }
#endif
    left_out(origin);
  }

  template <int N, class Buffer>
  void reinterpret_as(int name, Buffer& source, const values& shape) {
    add<sycl::buffer<int, N>>(name, source.template reinterpret<int, N>(range_of<N>(shape)));
  }

  std::map<int, host_memory> memory_;
  std::map<int, any_buffer> handles_;
};

}  // namespace litmus::explore
