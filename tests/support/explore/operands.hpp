// Accessors whose type is chosen while a random program runs, and the commands that use them.
#pragma once

#include <explore/buffers.hpp>
#include <explore/command.hpp>
#include <explore/fields.hpp>
#include <litmus/explore/blend.hpp>
#include <litmus/explore/record.hpp>
#include <litmus/explore/store.hpp>
#include <litmus/explore/values_in.hpp>
#include <memory>
#include <string>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <variant>

namespace litmus::explore {

template <class T, int N, sycl::access_mode Mode, bool OnHost>
using accessor_type =
#if LITMUS_HAS_HOST_TASK
    sycl::accessor<T, N, Mode, OnHost ? sycl::target::host_task : sycl::target::device>;
#else
    sycl::accessor<T, N, Mode>;
#endif

// What a kernel or host task does with one accessor, and with the one for its result.
template <class Accessor, bool Blends>
struct writing {
  void operator()() const { Blends ? blend(data, value) : store(data, value); }

  Accessor data;
  int value;
};

template <class Accessor, bool OnHost>
struct reading {
  void operator()() const { record(data, out); }

  Accessor data;
  accessor_type<int, 1, sycl::access_mode::write, OnHost> out;
};

// The bodies that a command can have two of.
template <bool OnHost>
using plain_body =
    std::variant<writing<accessor_type<int, 1, sycl::access_mode::write, OnHost>, false>,
                 writing<accessor_type<int, 1, sycl::access_mode::read_write, OnHost>, true>,
                 reading<accessor_type<int, 1, sycl::access_mode::read, OnHost>, OnHost>>;

class operand {
 public:
  virtual ~operand() = default;
  virtual void require(sycl::handler& cgh) = 0;
  virtual void replace_with_default() = 0;
  virtual void use(sycl::handler& cgh, command& work) = 0;
  virtual void use_with(operand& second, sycl::handler& cgh, command& work) = 0;
  virtual sycl::event use_in_shortcut(sycl::queue& queue, command& work) = 0;
};

template <bool OnHost>
class pairable_operand : public operand {
 public:
  void use_with(operand& second, sycl::handler& cgh, command& work) override {
    const plain_body<OnHost> first = paired_body(cgh, work);
    std::visit([&](const auto& one,
                   const auto& other) { launch<OnHost>(cgh, work, [=] { one(), other(); }); },
               first, static_cast<pairable_operand&>(second).paired_body(cgh, work));
  }

 private:
  virtual plain_body<OnHost> paired_body(sycl::handler& cgh, command& work) = 0;
};

template <class T, int N, sycl::access_mode Mode, bool OnHost>
class typed_operand : public pairable_operand<OnHost> {
  using accessor = accessor_type<T, N, Mode, OnHost>;
  static constexpr bool reads_only = Mode == sycl::access_mode::read;

 public:
  explicit typed_operand(accessor made = accessor()) : accessor_{std::move(made)} {}

  void require(sycl::handler& cgh) override { cgh.require(accessor_); }
  void replace_with_default() override { accessor_ = accessor(); }

  void use(sycl::handler& cgh, command& work) override {
    if (OnHost || work.action == "kernel") return launch<OnHost>(cgh, work, body(cgh, work));
    if constexpr (!OnHost) {
#if LITMUS_HAS_COPY
      if constexpr (reads_only && N == 1) {
        if (work.action == "copy-to-buffer") return cgh.copy(accessor_, result(cgh, work, 0));
      }
#endif
      memory_operation(cgh, work);
    }
  }

  sycl::event use_in_shortcut([[maybe_unused]] sycl::queue& queue, command& work) override {
#if LITMUS_HAS_PLACEHOLDER_SHORTCUT
    if constexpr (!OnHost) return memory_operation(queue, work);
#endif
    left_out(work.action);
  }

 private:
  auto result(sycl::handler& cgh, command& work, std::size_t extra) {
    work.result.emplace(sycl::range<1>{accessor_.size() + extra});
    return accessor_type<int, 1, sycl::access_mode::write, OnHost>(*work.result, cgh);
  }

  auto body(sycl::handler& cgh, command& work) {
    if constexpr (reads_only) {
      return reading<accessor, OnHost>{accessor_, result(cgh, work, 1)};
    } else {
      return writing<accessor, Mode == sycl::access_mode::read_write>{accessor_, work.value};
    }
  }

  plain_body<OnHost> paired_body(sycl::handler& cgh, command& work) override {
    if constexpr (N == 1 && !std::is_const_v<T>) return body(cgh, work);
    left_out("pairs of such accessors");
  }

  // A handler and a queue have the same three members.
  template <class Receiver>
  auto memory_operation(Receiver& to, command& work) -> decltype(to.memcpy(&work, &work, 0)) {
    work.host.assign(accessor_.size(), reads_only ? blank : work.value);
    if constexpr (reads_only) {
#if LITMUS_HAS_UPDATE_HOST
      if (work.action == "update-host") return to.update_host(accessor_);
#endif
#if LITMUS_HAS_COPY
      if (work.action == "copy") return to.copy(accessor_, work.host.data());
#endif
    } else if constexpr (Mode == sycl::access_mode::write) {
#if LITMUS_HAS_FILL
      if (work.action == "fill") return to.fill(accessor_, work.value);
#endif
#if LITMUS_HAS_COPY
      if (work.action == "copy") return to.copy(std::as_const(work.host).data(), accessor_);
#endif
    }
    left_out(work.action);
  }

  accessor accessor_;
};

// Calls `visitor` with the access mode as a type.
template <class T, class Visitor>
auto with_mode(const std::string& mode, const Visitor& visitor) {
  using sycl::access_mode;
  if constexpr (!std::is_const_v<T>) {
    if (mode == "write") return visitor(std::integral_constant<access_mode, access_mode::write>{});
    if (mode == "read-write") {
      return visitor(std::integral_constant<access_mode, access_mode::read_write>{});
    }
  }
  return visitor(std::integral_constant<access_mode, access_mode::read>{});
}

// `Handler` is empty for a host accessor and for a placeholder.
template <class Accessor, class Buffer, class... Handler>
Accessor make_accessor(Buffer& buffer, const access_fields& access, Handler&... cgh) {
  constexpr int n = dimensions_of<Buffer>;
  if (access.extent.empty()) return Accessor(buffer, cgh..., access.properties());
  return Accessor(buffer, cgh..., range_of<n>(access.extent), id_of<n>(access.offset),
                  access.properties());
}

template <bool OnHost>
std::shared_ptr<operand> make_operand(buffer_table& buffers, const access_fields& access,
                                      sycl::handler* cgh) {
  using pointer = std::shared_ptr<operand>;
  if (access.buffer == none) {
    return with_mode<int>(access.mode, [](auto mode) {
      return pointer{new typed_operand<int, 1, decltype(mode)::value, OnHost>};
    });
  }
  return buffers.visit(access.buffer, [&](auto& buffer) {
    using element = typename std::decay_t<decltype(buffer)>::value_type;
    return with_mode<element>(access.mode, [&](auto mode) {
      constexpr int n = dimensions_of<std::decay_t<decltype(buffer)>>;
      using accessor = accessor_type<element, n, decltype(mode)::value, OnHost>;
      return pointer{new typed_operand<element, n, decltype(mode)::value, OnHost>{
          cgh ? make_accessor<accessor>(buffer, access, *cgh)
              : make_accessor<accessor>(buffer, access)}};
    });
  });
}

// A placeholder where `cgh` is null, and a default accessor where there is no buffer.
inline std::shared_ptr<operand> make_operand(buffer_table& buffers, const access_fields& access,
                                             bool on_host, sycl::handler* cgh) {
  return on_host ? make_operand<LITMUS_HAS_HOST_TASK>(buffers, access, cgh)
                 : make_operand<false>(buffers, access, cgh);
}

}  // namespace litmus::explore
