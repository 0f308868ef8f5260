#pragma once

#include <sycl/context.hpp>
#include <sycl/handler.hpp>

#include <initializer_list>

namespace sycl {
namespace detail {

// The events that a queue shortcut waits for: none, one or several.
struct dependencies {
  dependencies() = default;
  dependencies(const event& one) : events{one} {}
  dependencies(std::initializer_list<event> several) : events(several) {}
  dependencies(const std::vector<event>& several) : events(several) {}
  std::vector<event> events;
};

}  // namespace detail

class queue : public detail::handle<queue, detail::queue_state>,
              public detail::property_owner<queue>,
              private detail::queue_tag {
  using dependencies = detail::dependencies;

 public:
  explicit queue(const property_list& properties = {});
  explicit queue(const async_handler& handler, const property_list& properties = {});
  explicit queue(const device& target, const property_list& properties = {});
  explicit queue(const device& target, const async_handler& handler,
                 const property_list& properties = {});
  explicit queue(const context& owner, const device& target, const property_list& properties = {});
  explicit queue(const context& owner, const device& target, const async_handler& handler,
                 const property_list& properties = {});

  template <typename Selector, detail::if_selector<Selector> = 0>
  explicit queue(const Selector& selector, const property_list& properties = {})
      : queue(device(selector), properties) {}
  template <typename Selector, detail::if_selector<Selector> = 0>
  explicit queue(const Selector& selector, const async_handler& handler,
                 const property_list& properties = {})
      : queue(device(selector), handler, properties) {}
  template <typename Selector, detail::if_selector<Selector> = 0>
  explicit queue(const context& owner, const Selector& selector,
                 const property_list& properties = {})
      : queue(owner, selector, async_handler(), properties) {}
  template <typename Selector, detail::if_selector<Selector> = 0>
  explicit queue(const context& owner, const Selector& selector, const async_handler& handler,
                 const property_list& properties = {})
      : queue(owner, device(selector), handler, properties) {}

  backend get_backend() const noexcept { return get_device().get_backend(); }
  context get_context() const;
  device get_device() const;
  bool is_in_order() const;
  template <typename Param>
  typename Param::return_type get_info() const {
    return query(Param{});
  }

  template <typename CommandGroup>
  event submit(CommandGroup describe) {
    handler group(state_);
    describe(group);
    return schedule(group);
  }
  template <typename CommandGroup>
  event submit(CommandGroup describe, queue& secondary) {
    return this_or(secondary).submit(static_cast<CommandGroup&&>(describe));
  }

  void wait();
  void wait_and_throw();
  void throw_asynchronous();
  bool khr_empty() const;
  void khr_flush() const;

  template <typename Name = void, typename Kernel>
  event single_task(const dependencies& after, const Kernel& kernel) {
    handler group(state_);
    group.single_task(kernel);
    return schedule(group, after);
  }
  template <typename Name = void, typename Kernel>
  event single_task(const Kernel& kernel) {
    return single_task({}, kernel);
  }

  template <typename Name = void, typename Kernel>
  event parallel_for(range<1> space, const dependencies& after, const Kernel& kernel) {
    return launch(space, after, kernel);
  }
  template <typename Name = void, typename Kernel>
  event parallel_for(range<2> space, const dependencies& after, const Kernel& kernel) {
    return launch(space, after, kernel);
  }
  template <typename Name = void, typename Kernel>
  event parallel_for(range<3> space, const dependencies& after, const Kernel& kernel) {
    return launch(space, after, kernel);
  }
  template <typename Name = void, int Dimensions, typename Kernel>
  event parallel_for(nd_range<Dimensions> space, const dependencies& after, const Kernel& kernel) {
    return launch(space, after, kernel);
  }
  template <typename Name = void, typename Kernel>
  event parallel_for(range<1> space, const Kernel& kernel) {
    return launch(space, {}, kernel);
  }
  template <typename Name = void, typename Kernel>
  event parallel_for(range<2> space, const Kernel& kernel) {
    return launch(space, {}, kernel);
  }
  template <typename Name = void, typename Kernel>
  event parallel_for(range<3> space, const Kernel& kernel) {
    return launch(space, {}, kernel);
  }
  template <typename Name = void, int Dimensions, typename Kernel>
  event parallel_for(nd_range<Dimensions> space, const Kernel& kernel) {
    return launch(space, {}, kernel);
  }

  event memcpy(void* to, const void* from, std::size_t bytes, const dependencies& after = {});
  event memset(void* to, int value, std::size_t bytes, const dependencies& after = {});
  event prefetch(const void* memory, std::size_t bytes, const dependencies& after = {});
  event mem_advise(const void* memory, std::size_t bytes, int advice,
                   const dependencies& after = {});
  template <typename T>
  event copy(const T* from, T* to, std::size_t count, const dependencies& after = {}) {
    return memcpy(to, from, count * sizeof(T), after);
  }
  template <typename T>
  event fill(void* to, const T& pattern, std::size_t count, const dependencies& after = {}) {
    handler group(state_);
    group.fill(to, pattern, count);
    return schedule(group, after);
  }

  // One side is an accessor; the other is an accessor, a pointer or a shared_ptr.
  template <typename From, typename To>
  event copy(const From& from, To&& to) {
    handler group(state_);
    bind(group, from);
    bind(group, to);
    group.copy(from, to);
    return schedule(group);
  }
  template <typename Accessor>
  event fill(const Accessor& to, const typename Accessor::value_type& value) {
    handler group(state_);
    bind(group, to);
    group.fill(to, value);
    return schedule(group);
  }
  template <typename Accessor>
  event update_host(const Accessor& updated) {
    handler group(state_);
    bind(group, updated);
    group.update_host(updated);
    return schedule(group);
  }

 private:
  // placeholder.bind.shortcuts
  template <typename Operand>
  static void bind(handler& group, const Operand& operand) {
    if constexpr (std::is_base_of_v<detail::accessor_tag, Operand>) group.require(operand);
  }
  template <typename Space, typename Kernel>
  event launch(const Space& space, const dependencies& after, const Kernel& kernel) {
    handler group(state_);
    group.parallel_for(space, kernel);
    return schedule(group, after);
  }
  queue& this_or(queue& secondary);
  event schedule(handler& group);
  event schedule(handler& group, const dependencies& after);

  context query(info::queue::context) const { return get_context(); }
  device query(info::queue::device) const { return get_device(); }
  const property_list& properties() const;
  friend detail::internals;
};

}  // namespace sycl

template <>
struct std::hash<sycl::queue> : sycl::detail::identity_hash {};
