#include "background.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>

namespace sycl::detail {
namespace {

// While jobs are waiting, at least one thread is free or starting: whoever takes a job sees to it.
class growing_pool {
 public:
  void post(std::function<void()> job) {
    {
      const std::lock_guard lock(mutex_);
      if (free_threads_ == 0) add_thread();
      jobs_.push_back(std::move(job));
    }
    posted_.notify_one();
  }

 private:
  static constexpr std::chrono::seconds patience{2};

  // At the system's limit, jobs wait for one of the threads that there are.
  void add_thread() {
    try {
      std::thread(&growing_pool::serve, this).detach();
      ++threads_;
      ++free_threads_;
    } catch (const std::system_error&) {
      if (threads_ == 0) throw;
    }
  }

  void serve() {
    std::unique_lock lock(mutex_);
    while (posted_.wait_for(lock, patience, [this] { return !jobs_.empty(); })) {
      std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      if (--free_threads_ == 0 && !jobs_.empty()) add_thread();
      lock.unlock();
      job();
      job = nullptr;
      lock.lock();
      ++free_threads_;
    }
    --free_threads_;
    --threads_;
  }

  std::mutex mutex_;  // Guards the three members below.
  std::deque<std::function<void()>> jobs_;
  std::size_t threads_ = 0;
  std::size_t free_threads_ = 0;
  std::condition_variable posted_;
};

}  // namespace

void run_in_background(std::function<void()> job) {
  static auto* pool = new growing_pool;  // Never destroyed: its threads may outlive main().
  pool->post(std::move(job));
}

}  // namespace sycl::detail
