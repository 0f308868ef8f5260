// Ways to write a buffer that note in a ledger what it should then hold, and ways to read one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <litmus/commands.hpp>
#include <litmus/contents.hpp>
#include <litmus/ledger.hpp>
#include <numeric>
#include <sycl/sycl.hpp>
#include <type_traits>

namespace litmus {

// `head` and `tail` are ranged: the first and the last half of each dimension.
enum class access_kind : std::uint8_t { whole, no_init, head, tail, tail_no_init, placeholder };

// `handler` is the command group's, or absent for a host accessor.
template <class Accessor, class T, int N, class Allocator, class... Handler>
Accessor access_as(access_kind kind, sycl::buffer<T, N, Allocator>& buffer, Handler&... handler) {
  const bool no_init = kind == access_kind::no_init || kind == access_kind::tail_no_init;
  const auto properties = no_init ? sycl::property_list{sycl::no_init} : sycl::property_list{};
  if (kind == access_kind::whole || kind == access_kind::no_init) {
    return Accessor{buffer, handler..., properties};
  }
  if (kind == access_kind::placeholder) {
    Accessor placeholder{buffer};
    (handler.require(placeholder), ...);
    return placeholder;
  }
  sycl::range<N> half = buffer.get_range();
  sycl::id<N> offset;
  for (int d = 0; d < N; ++d) {
    half[d] /= 2;
    offset[d] = kind == access_kind::head ? 0 : buffer.get_range()[d] - half[d];
  }
  return Accessor{buffer, handler..., half, offset, properties};
}

template <class T, int N, sycl::access_mode Mode>
void launch_numbering(sycl::handler& cgh, sycl::accessor<T, N, Mode> out, int first) {
  cgh.parallel_for(out.get_range(), [=](sycl::item<N> item) {
    out[item.get_id()] = static_cast<T>(first + item.get_linear_id());
  });
}

template <sycl::access_mode Mode = sycl::access_mode::write, class T, int N, class Allocator>
void edit_by_kernel(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer, ledger& expected,
                    access_kind kind = access_kind::whole) {
  const auto out = access_as<sycl::accessor<T, N, Mode>>(kind, buffer, cgh);
  launch_numbering<T, N, Mode>(cgh, out, expected.record(buffer.get_range(), out));
}

template <class T, int N, class Allocator>
void edit_by_fill(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer, ledger& expected,
                  access_kind kind = access_kind::whole) {
  const auto out = access_as<sycl::accessor<T, N, sycl::access_mode::write>>(kind, buffer, cgh);
  cgh.fill(out, static_cast<T>(expected.record(buffer.get_range(), out, 0)));
}

template <class T>
T* lasting_scratch(std::size_t count) {
  return const_cast<T*>(lasting_array(count, T{}));
}

template <class T, int N, class Allocator>
void edit_by_copy(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer, ledger& expected,
                  access_kind kind = access_kind::whole) {
  const auto out = access_as<sycl::accessor<T, N, sycl::access_mode::write>>(kind, buffer, cgh);
  const std::size_t count = out.get_range().size();
  T* const source = lasting_scratch<T>(count);
  std::iota(source, source + count, static_cast<T>(expected.record(buffer.get_range(), out)));
  cgh.copy(static_cast<const T*>(source), out);
}

template <class T, class Accessor>
void number_elements(const Accessor& out, int first) {
  const auto range = out.get_range();
  for (std::size_t n = 0; n < range.size(); ++n) {
    out[nth_index(range, n)] = static_cast<T>(first + n);
  }
}

template <class T, int N, class Allocator>
void edit_on_host(sycl::buffer<T, N, Allocator>& buffer, ledger& expected,
                  access_kind kind = access_kind::whole) {
  const auto out = access_as<sycl::host_accessor<T, N, sycl::access_mode::write>>(kind, buffer);
  number_elements<T>(out, expected.record(buffer.get_range(), out));
}

inline void launch_idle_kernel(sycl::handler& cgh) {
  cgh.single_task([] {});
}

// The accessor alone makes the command a reader, so one kernel serves every type of buffer.
template <class T, int N, class Allocator>
void read_by_kernel(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer,
                    access_kind kind = access_kind::whole) {
  access_as<sycl::accessor<T, N, sycl::access_mode::read>>(kind, buffer, cgh);
  launch_idle_kernel(cgh);
}

template <class T, int N, class Allocator>
void read_by_copy(sycl::handler& cgh, sycl::buffer<T, N, Allocator>& buffer,
                  access_kind kind = access_kind::whole) {
  auto* const sink = lasting_scratch<std::remove_const_t<T>>(buffer.size());
  cgh.copy(access_as<sycl::accessor<T, N, sycl::access_mode::read>>(kind, buffer, cgh), sink);
}

// Submits a kernel that reads the buffer, and does not wait for it.
template <class Buffer>
sycl::event submit_read(sycl::queue queue, Buffer& buffer) {
  return queue.submit([&](sycl::handler& cgh) { read_by_kernel(cgh, buffer); });
}

// Submits a kernel that writes the buffer, and does not wait for it.
template <class Buffer>
sycl::event submit_edit(sycl::queue queue, Buffer& buffer, ledger& expected,
                        access_kind kind = access_kind::whole) {
  return queue.submit([&](sycl::handler& cgh) { edit_by_kernel(cgh, buffer, expected, kind); });
}

// A write accessor without no_init keeps the elements that its command does not write.
template <class T, int N, class Allocator>
sycl::event submit_idle_writer(sycl::queue queue, sycl::buffer<T, N, Allocator>& buffer) {
  return queue.submit([&](sycl::handler& cgh) {
    access_as<sycl::accessor<T, N, sycl::access_mode::write>>(access_kind::whole, buffer, cgh);
    launch_idle_kernel(cgh);
  });
}

template <class T, int N, class Allocator>
sycl::event submit_update_host(sycl::queue queue, sycl::buffer<T, N, Allocator>& buffer,
                               access_kind kind = access_kind::whole) {
  return queue.submit([&](sycl::handler& cgh) {
    cgh.update_host(access_as<sycl::accessor<T, N, sycl::access_mode::read>>(kind, buffer, cgh));
  });
}

}  // namespace litmus
