// The plain twin of gate.
#pragma once

#include <unistd.h>

#include <future>
#include <sycl/sycl.hpp>

namespace litmus {

struct gate {  // Another thread keeps a host accessor for two seconds, or outlasts other gates.
  inline static std::atomic<int> closed{0};
  sycl::buffer<int> latch{sycl::range<1>{1}};
  std::atomic<bool> opened{false};
  std::shared_future<void> keeper;
  gate() : gate{[this] { return sycl::host_accessor{latch}; }} {}
  template <class Lock> explicit gate(Lock lock) {
    auto keep = [this](auto* held, int s) { sleep(s), --closed, opened = true, delete held; };
    keeper = std::async(std::launch::async, keep, new auto(lock()), 2 * ++closed);
  }
  void hold(sycl::handler& cgh) { sycl::accessor{latch, cgh, sycl::read_only}; }
  auto barrier() {
    return [opening = keeper] { opening.wait(); };
  }
  void open() { keeper.wait(); }
  bool is_open() const { return opened; }
  bool was_waited_for(const std::string&) const { return opened; }
  bool holds_back(sycl::event command) { return command.wait(), opened; }
  template <class F> bool blocks(const std::string&, F call) { return call(), opened; }
  template <class F> bool lets_through(const std::string&, F call) { return call(), !opened; }
  void open_soon() {}
  void open_shortly() {}
};

}  // namespace litmus
