#pragma once

#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>

namespace sycl::detail {

// What a command does. Far cheaper to compile than std::function, which counts once a kernel.
class action {
 public:
  virtual ~action() = default;
  virtual void run() = 0;
};

template <typename Function>
class task final : public action {
 public:
  explicit task(const Function& function) : function_(function) {}
  explicit task(Function&& function) : function_(static_cast<Function&&>(function)) {}
  void run() override { function_(); }

 private:
  Function function_;
};

template <typename Kernel, int Dimensions>
class range_kernel final : public action {
 public:
  range_kernel(const range<Dimensions>& space, const Kernel& kernel)
      : space_(space), kernel_(kernel) {}
  void run() override {
    for (std::size_t i = 0, count = space_.size(); i < count; ++i) {
      kernel_(internals::make<item<Dimensions>>(delinearize(i, space_), space_));
    }
  }

 private:
  range<Dimensions> space_;
  const Kernel kernel_;
};

class grouped_action : public action {
 public:
  grouped_action(std::size_t groups, std::size_t group_size)
      : groups_(groups), group_size_(group_size) {}
  void run() final;
  virtual void run_item(work_group& running, std::size_t group_index,
                        std::size_t local_index) const = 0;

 private:
  std::size_t groups_;
  std::size_t group_size_;
};

template <typename Kernel, int Dimensions>
class nd_range_kernel final : public grouped_action {
 public:
  nd_range_kernel(const nd_range<Dimensions>& space, const Kernel& kernel)
      : grouped_action(space.get_group_range().size(), space.get_local_range().size()),
        space_(space),
        kernel_(kernel) {}
  void run_item(work_group& running, std::size_t group_index,
                std::size_t local_index) const override {
    kernel_(internals::make<nd_item<Dimensions>>(
        internals::make<group<Dimensions>>(space_, group_index, local_index, running)));
  }

 private:
  nd_range<Dimensions> space_;
  Kernel kernel_;
};

}  // namespace sycl::detail
