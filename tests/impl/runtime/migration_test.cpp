#include <algorithm>
#include <numeric>

#include "helpers.hpp"

namespace {

using ints = std::vector<int>;

constexpr int scribble = static_cast<int>(0xA5A5A5A5U);

sycl::queue in_new_context() { return sycl::queue(sycl::context(), sycl::device()); }

// What a kernel finds in the whole buffer, whatever the accessor's range.
template <typename... Arguments>
ints found_by_kernel(sycl::queue& queue, sycl::buffer<int>& buffer, const Arguments&... arguments) {
  ints found(buffer.size());
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor values{buffer, group, arguments...};
    group.single_task([values, to = found.data(), count = found.size()] {
      std::copy_n(values.get_pointer().get(), count, to);
    });
  });
  queue.wait_and_throw();
  return found;
}

}  // namespace

TEST_CASE("Contents follow a buffer between contexts, devices and the host", "[portable]") {
  sycl::queue first;
  sycl::queue beside(first.get_context(), sycl::device::get_devices().back());
  sycl::queue second = in_new_context();
  ints host{1, 2};
  {
    sycl::buffer buffer(host);
    for (sycl::queue* queue : {&first, &second, &beside, &first}) add(*queue, buffer, 10);
    buffer.get_host_access()[0] += 100;
    add(second, buffer, 1000);
  }
  CHECK(host == ints{1141, 1042});
}

TEST_CASE("Parts of a buffer are written in different contexts", "[portable]") {
  sycl::queue first;
  sycl::queue second = in_new_context();
  ints host(3072);
  std::iota(host.begin(), host.end(), 0);
  ints expected = host;
  {
    sycl::buffer whole(host);
    sycl::buffer<int> front(whole, 0, 2048);
    sycl::buffer<int> back(whole, 1024, 2048);
    add(first, front, 1);
    add(second, back, 10);
    add(first, whole, 100);
  }
  for (int n = 0; n < 3072; ++n) expected[n] += (n < 2048 ? 1 : 0) + (n >= 1024 ? 10 : 0) + 100;
  CHECK(host == expected);
}

TEST_CASE("Each context has a copy, also for one placeholder", "[.discrete]") {
  sycl::buffer<int> buffer(1);
  const sycl::accessor values{buffer, sycl::read_only};
  const int* addresses[2] = {};
  gate held;
  sycl::queue queues[2] = {sycl::queue(), in_new_context()};
  for (int n = 0; n < 2; ++n) {
    queues[n].submit([&](sycl::handler& group) {
      held.hold(group);
      group.require(values);
      group.single_task([values, to = &addresses[n]] { *to = &values[0]; });
    });
  }
  held.open();
  for (sycl::queue& queue : queues) queue.wait_and_throw();
  const int* on_host = buffer.get_host_access().get_pointer();
  CHECK(addresses[0] != addresses[1]);
  CHECK(addresses[0] != on_host);
  CHECK(addresses[1] != on_host);
}

TEST_CASE("no_init skips the transfer of its range and of nothing else", "[.discrete]") {
  sycl::queue queue;
  ints host{1, 2, 3, 4};
  sycl::buffer buffer(host);
  CHECK(found_by_kernel(queue, buffer, sycl::range(2), sycl::id(1), sycl::read_write,
                        sycl::no_init) == ints{1, scribble, scribble, 4});
}

TEST_CASE("A fresh or stale copy holds no values", "[.discrete]") {
  sycl::queue queue;
  sycl::buffer<int> buffer(1);
  CHECK(contents(buffer) == ints{scribble});
  buffer.get_host_access()[0] = 1;
  CHECK(found_by_kernel(queue, buffer, sycl::read_only) == ints{1});
  buffer.get_host_access()[0] = 1;
  CHECK(found_by_kernel(queue, buffer, sycl::read_write, sycl::no_init) == ints{scribble});
  CHECK(sycl::host_accessor(buffer, sycl::read_write, sycl::no_init)[0] == scribble);
}

TEST_CASE("update_host brings the results to memory that is used in place", "[.discrete]") {
  sycl::queue queue;
  ints host{1};
  sycl::buffer buffer(host, {sycl::property::buffer::use_host_ptr()});
  add(queue, buffer, 1).wait();
  CHECK(host == ints{1});
  queue.update_host(sycl::accessor(buffer, sycl::read_only)).wait();
  CHECK(host == ints{2});
}
