// A latch whose buffer a blocked host task writes.
#pragma once

#include <atomic>
#include <litmus/control.hpp>
#include <litmus/latch.hpp>
#include <litmus/make_queue.hpp>
#include <memory>
#include <sycl/sycl.hpp>

namespace litmus::gates {

class host_task : public latch {
 public:
  ~host_task() override { queue_.wait(); }

  std::shared_ptr<void> lock() override {
    queue_.submit([&](sycl::handler& cgh) {
      const sycl::accessor written{buffer_, cgh, sycl::write_only_host_task};
      cgh.host_task([this, written] {
        // Where submit() runs the task or waits for it, nobody is left to release it.
        if (eventually([this] { return submitted_.load(); })) {
          while (!released_) tick();
        }
        written[0] = 1;
      });
    });
    submitted_ = true;
    return {&released_, [](std::atomic<bool>* released) { *released = true; }};
  }

  sycl::buffer<int>& buffer() override { return buffer_; }

 private:
  sycl::queue queue_ = make_queue();
  sycl::buffer<int> buffer_{sycl::range<1>{1}};
  std::atomic<bool> submitted_{false};
  std::atomic<bool> released_{false};
};

inline const bool has_host_task = latch_kinds::offer<host_task>("host-task");

}  // namespace litmus::gates
