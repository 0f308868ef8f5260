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

// One work-group at a time, so that all of them can share one block of local memory.
template <typename Kernel, int Dimensions>
class nd_range_kernel final : public action {
 public:
  nd_range_kernel(const nd_range<Dimensions>& space, const Kernel& kernel)
      : space_(space), kernel_(kernel) {}
  void run() override {
    const range<Dimensions> groups = space_.get_group_range();
    const range<Dimensions> local = space_.get_local_range();
    for (std::size_t g = 0; g < groups.size(); ++g) {
      for (std::size_t l = 0; l < local.size(); ++l) {
        kernel_(internals::make<nd_item<Dimensions>>(space_, delinearize(g, groups),
                                                     delinearize(l, local)));
      }
    }
  }

 private:
  nd_range<Dimensions> space_;
  const Kernel kernel_;
};

}  // namespace sycl::detail
