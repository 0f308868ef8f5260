// The USM allocations of a random program, and the commands that work on them.
#pragma once

#include <cstddef>
#include <explore/command.hpp>
#include <explore/fields.hpp>
#include <litmus/explore/blank.hpp>
#include <map>
#include <new>
#include <numeric>
#include <string>
#include <sycl/sycl.hpp>

namespace litmus::explore {

class usm_table {
 public:
  void allocate(int name, const sycl::queue& queue, fields& in) {
    const std::string kind = in.word();
    const int size = in.number();
    int* data = nullptr;
#if LITMUS_HAS_USM_HOST
    if (kind == "host") data = sycl::malloc_host<int>(size, queue);
#endif
#if LITMUS_HAS_USM_SHARED
    if (kind == "shared") data = sycl::malloc_shared<int>(size, queue);
#endif
#if LITMUS_HAS_USM_DEVICE
    if (kind == "device") data = sycl::malloc_device<int>(size, queue);
#endif
    if (data == nullptr) throw std::bad_alloc{};
    allocations_.emplace(name, allocation{data, size, queue});
    if (kind != "device") std::iota(data, data + size, 10 * name);
  }

  int* data(int name) const { return allocations_.at(name).data; }
  values peek(int name) const { return {data(name), data(name) + allocations_.at(name).size}; }

  // Not the destructor's job: where a wait has thrown, a command may still be at work.
  void free_all() {
#if LITMUS_HAS_USM_HOST || LITMUS_HAS_USM_SHARED || LITMUS_HAS_USM_DEVICE
    for (const auto& each : allocations_) sycl::free(each.second.data, each.second.queue);
#endif
    allocations_.clear();
  }

 private:
  struct allocation {
    int* data;
    int size;
    sycl::queue queue;
  };

  std::map<int, allocation> allocations_;
};

// It is also the body of its kernel or host task.
struct transfer {
  // An absent transfer has a count of zero, and an absent side is null.
  static transfer read(const usm_table& usm, int value, fields& in) {
    transfer made{nullptr, nullptr, 0, value, false};
    if (in.number() == none) return made;
    for (int** side : {&made.target, &made.source}) {
      if (in.number() == none) continue;
      *side = usm.data(in.number());
      *side += in.number();
      made.count = in.number();
    }
    made.blends = in.flag();
    return made;
  }

  void operator()() const {
    for (int n = 0; n < count; ++n) {
      target[n] = source != nullptr ? source[n] : value + (blends ? target[n] / 2 : 0);
    }
  }

  int* target;
  int* source;
  int count;
  int value;
  bool blends;
};

// On a handler, or on a queue with the events to wait for. With no transfer, it copies one value
// within ordinary memory.
template <class Receiver, class... Events>
auto move_memory(Receiver& to, const transfer& what, command& work, const Events&... after) {
  if (what.count == 0) {
    work.host = {blank};
    return to.memcpy(work.host.data(), &work.value, sizeof(int), after...);
  }
  const std::size_t bytes = what.count * sizeof(int);
#if LITMUS_HAS_MEMSET
  if (work.action == "memset") return to.memset(what.target, work.byte, bytes, after...);
#endif
#if LITMUS_HAS_USM_FILL
  if (work.action == "usm-fill") return to.fill(what.target, work.value, what.count, after...);
#endif
  work.host.assign(what.count, what.target != nullptr ? work.value : blank);
  const auto or_host = [&](int* side) { return side != nullptr ? side : work.host.data(); };
  return to.memcpy(or_host(what.target), or_host(what.source), bytes, after...);
}

}  // namespace litmus::explore
