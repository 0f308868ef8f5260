#include <sycl/detail/action.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace sycl::detail {

// Work-items run one after another, unless the first meets a barrier: then each gets a thread.
class work_group {
 public:
  work_group(const grouped_action& kernel, std::size_t index, std::size_t size)
      : kernel_(kernel), index_(index), size_(size), unfinished_(size) {}

  void run() {
    run_item(0);
    while (started_ < size_) run_item(started_++);
    for (std::thread& item : threads_) item.join();
    if (error_) std::rethrow_exception(error_);
  }

  void wait_at_barrier() {
    std::unique_lock lock(mutex_);
    for (; started_ < size_; ++started_)
      threads_.emplace_back(&work_group::run_item, this, started_);
    const std::size_t this_barrier = barriers_passed_;
    ++arrived_;
    pass_barrier_if_full();
    passed_.wait(lock, [&] { return barriers_passed_ != this_barrier; });
  }

 private:
  void run_item(std::size_t local_index) {
    std::exception_ptr error;
    try {
      kernel_.run_item(*this, index_, local_index);
    } catch (...) {
      error = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    --unfinished_;
    if (error) error_ = error;
    if (error && started_ < size_) {
      unfinished_ -= size_ - started_;  // The rest never start, so no barrier waits for them.
      started_ = size_;
    }
    pass_barrier_if_full();
  }

  void pass_barrier_if_full() {
    if (arrived_ == 0 || arrived_ < unfinished_) return;
    arrived_ = 0;
    ++barriers_passed_;
    passed_.notify_all();
  }

  const grouped_action& kernel_;
  const std::size_t index_;
  const std::size_t size_;

  std::mutex mutex_;  // Guards the members below, once there are threads.
  std::vector<std::thread> threads_;
  std::size_t started_ = 1;
  std::size_t unfinished_;
  std::size_t arrived_ = 0;
  std::size_t barriers_passed_ = 0;
  std::exception_ptr error_;
  std::condition_variable passed_;
};

void wait_at_barrier(work_group& running) { running.wait_at_barrier(); }

// One work-group at a time, so that all of them can share one block of local memory.
void grouped_action::run() {
  for (std::size_t index = 0; index < groups_; ++index) work_group(*this, index, group_size_).run();
}

}  // namespace sycl::detail
