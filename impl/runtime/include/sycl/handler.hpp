#pragma once

#include <sycl/accessor.hpp>
#include <sycl/detail/action.hpp>
#include <sycl/detail/kernel_capture.hpp>
#include <sycl/event.hpp>

namespace sycl {

class handler {
  // The base class through which copy(), fill() and update_host() take any accessor.
  template <typename T, int Dimensions>
  using operand = detail::accessor_base<T, Dimensions>;

 public:
  handler(const handler&) = delete;
  handler& operator=(const handler&) = delete;
  ~handler();

  template <typename DataT, int Dimensions, access_mode Mode, target Target,
            access::placeholder IsPlaceholder>
  void require(const accessor<DataT, Dimensions, Mode, Target, IsPlaceholder>& needed) {
    require(detail::internals::core(needed));
  }
  void depends_on(event earlier);
  void depends_on(const std::vector<event>& earlier);

  template <typename Task>
  void host_task(Task&& task) {
    set_host_task(new detail::task<std::decay_t<Task>>(static_cast<Task&&>(task)));
  }
  template <typename Name = void, typename Kernel>
  void single_task(const Kernel& kernel) {
    const long before = local_accessor_copies();
    const detail::kernel_capture capture(*command_);
    set_basic_kernel(new detail::task<Kernel>(kernel), before);
  }
  template <typename Name = void, typename Kernel>
  void parallel_for(range<1> space, const Kernel& kernel) {
    over_range(space, kernel);
  }
  template <typename Name = void, typename Kernel>
  void parallel_for(range<2> space, const Kernel& kernel) {
    over_range(space, kernel);
  }
  template <typename Name = void, typename Kernel>
  void parallel_for(range<3> space, const Kernel& kernel) {
    over_range(space, kernel);
  }
  template <typename Name = void, int Dimensions, typename Kernel>
  void parallel_for(nd_range<Dimensions> space, const Kernel& kernel) {
    check_nd_range(detail::pad(space.get_global_range()), detail::pad(space.get_local_range()));
    const detail::kernel_capture capture(*command_);
    set_action(new detail::nd_range_kernel<Kernel, Dimensions>(space, kernel));
  }

  void memcpy(void* to, const void* from, std::size_t bytes);
  void memset(void* to, int value, std::size_t bytes);
  void prefetch(const void* memory, std::size_t bytes);
  void mem_advise(const void* memory, std::size_t bytes, int advice);
  template <typename T>
  void copy(const T* from, T* to, std::size_t count) {
    memcpy(to, from, count * sizeof(T));
  }
  template <typename T>
  void fill(void* to, const T& pattern, std::size_t count) {
    fill_memory(to, &pattern, sizeof(T), count);
  }

  template <typename From, int Dimensions, typename To>
  void copy(const operand<From, Dimensions>& from, To* to) {
    copy_out(detail::internals::core(from), to, nullptr);
  }
  template <typename From, int Dimensions, typename To>
  void copy(const operand<From, Dimensions>& from, std::shared_ptr<To> to) {
    copy_out(detail::internals::core(from), to.get(), to);
  }
  template <typename From, typename To, int Dimensions>
  void copy(const From* from, const operand<To, Dimensions>& to) {
    copy_in(from, nullptr, writable(to));
  }
  template <typename From, typename To, int Dimensions>
  void copy(std::shared_ptr<From> from, const operand<To, Dimensions>& to) {
    copy_in(from.get(), from, writable(to));
  }
  template <typename From, int FromDimensions, typename To, int ToDimensions>
  void copy(const operand<From, FromDimensions>& from, const operand<To, ToDimensions>& to) {
    copy_between(detail::internals::core(from), writable(to));
  }
  template <typename T, int Dimensions>
  void fill(const operand<T, Dimensions>& to,
            const typename operand<T, Dimensions>::value_type& value) {
    fill_accessor(writable(to), &value);
  }
  template <typename T, int Dimensions>
  void update_host(const operand<T, Dimensions>& updated) {
    update_host(detail::internals::core(updated));
  }

 private:
  using core = detail::accessor_core;

  explicit handler(const std::shared_ptr<detail::queue_state>& queue);

  template <int Dimensions, typename Kernel>
  void over_range(const range<Dimensions>& space, const Kernel& kernel) {
    const long before = local_accessor_copies();
    const detail::kernel_capture capture(*command_);
    set_basic_kernel(new detail::range_kernel<Kernel, Dimensions>(space, kernel), before);
  }
  template <typename T, int Dimensions>
  static const core& writable(const operand<T, Dimensions>& to) {
    static_assert(!std::is_const_v<T>, "the destination accessor is read-only");
    return detail::internals::core(to);
  }

  void require(const core& needed);
  void add_requirement(const core& needed);
  long local_accessor_copies() const;
  void check_nd_range(const range<3>& global, const range<3>& local) const;

  // These take ownership of `work`.
  void set_action(detail::action* work);
  void set_basic_kernel(detail::action* work, long local_accessor_copies_before);
  void set_host_task(detail::action* work);
  void set_memory_operation(detail::action* work);

  void fill_memory(void* to, const void* pattern, std::size_t pattern_size, std::size_t count);
  void fill_accessor(const core& to, const void* pattern);
  void copy_out(const core& from, void* to, std::shared_ptr<const void> owner);
  void copy_in(const void* from, std::shared_ptr<const void> owner, const core& to);
  void copy_between(const core& from, const core& to);
  void update_host(const core& updated);

  std::shared_ptr<detail::command> command_;
  std::vector<std::shared_ptr<detail::accessor_state>> local_accessors_;
  friend queue;
  friend core;
};

}  // namespace sycl
