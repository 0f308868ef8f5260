#include <future>
#include <iterator>
#include <sstream>
#include <thread>
#include <utility>

#include "helpers.hpp"

namespace {

using ints = std::vector<int>;

// Fulfils the promise when it takes its memory back.
template <typename T>
struct watched_allocator : std::allocator<T> {
  void deallocate(T* memory, std::size_t count) {
    std::allocator<T>::deallocate(memory, count);
    freed->set_value();
  }
  std::shared_ptr<std::promise<void>> freed = std::make_shared<std::promise<void>>();
};

struct refusing_output {
  refusing_output& operator*() { return *this; }
  refusing_output& operator++() { return *this; }
  refusing_output& operator=(int) { throw std::runtime_error("no room"); }
};

}  // namespace

TEST_CASE("Writable host memory gets the results, and const memory does not", "[portable]") {
  sycl::queue queue;
  ints pointed{1, 2}, contained{1, 2}, constant{1, 2}, iterated{1, 2};
  const std::shared_ptr<int[]> shared(new int[2]{1, 2});
  {
    std::vector<sycl::buffer<int>> buffers{
        sycl::buffer(pointed.data(), sycl::range(2)),
        sycl::buffer(contained),
        sycl::buffer(std::as_const(constant)),
        sycl::buffer(iterated.begin(), iterated.end()),
        sycl::buffer<int>(shared, 2),
        sycl::buffer<int>(std::unique_ptr<int[]>(new int[2]{1, 2}), 2)};
    for (auto& buffer : buffers) {
      add(queue, buffer, 10);
      CHECK(contents(buffer) == ints{11, 12});
      add(queue, buffer, 10);
    }
  }
  CHECK(pointed == ints{21, 22});
  CHECK(contained == ints{21, 22});
  CHECK(shared[1] == 22);
  CHECK(constant == ints{1, 2});
  CHECK(iterated == ints{1, 2});
  queue.wait();
}

TEST_CASE("Single-pass iterators serve as source and as destination", "[portable]") {
  sycl::queue queue;
  std::istringstream text("1 2 3");
  ints results;
  {
    sycl::buffer buffer{std::istream_iterator<int>(text), std::istream_iterator<int>()};
    buffer.set_final_data(std::back_inserter(results));
    add(queue, buffer, 1);
  }
  CHECK(results == ints{2, 3, 4});
}

TEST_CASE("A weak destination is filled only if it is alive and wanted", "[portable]") {
  sycl::queue queue;
  const auto result = [&](bool wanted, bool expires) {
    auto destination = std::make_shared<int>(0);
    const int start = 1;
    {
      sycl::buffer<int> buffer(&start, 1);
      buffer.set_final_data(std::weak_ptr(destination));
      buffer.set_write_back(wanted);
      add(queue, buffer, 1);
      if (expires) destination = std::make_shared<int>(0);
    }
    return *destination;
  };
  CHECK(result(true, false) == 2);
  CHECK(result(false, false) == 0);
  CHECK(result(true, true) == 0);
}

TEST_CASE("A range buffer goes without waiting, and its memory outlives it") {
  sycl::queue queue;
  gate held;
  const watched_allocator<int> allocator;
  const std::future<void> freed = allocator.freed->get_future();
  {
    sycl::buffer<int, 1, watched_allocator<int>> buffer(8, allocator);
    CHECK(buffer.get_allocator().freed == allocator.freed);
    queue.submit([&](sycl::handler& group) {
      held.hold(group);
      group.fill(sycl::accessor(buffer, group), 1);
    });
  }
  CHECK(freed.wait_for(std::chrono::seconds(0)) == std::future_status::timeout);
  held.open();
  freed.wait();
}

TEST_CASE("buffer.dtor.errors-async: a failed write-back goes to the queue's handler",
          "[portable]") {
  std::vector<std::string> errors;
  sycl::queue queue(collect_into(errors));
  {
    int start = 0;
    sycl::buffer<int> buffer(&start, 1);
    buffer.set_final_data(refusing_output());
    add(queue, buffer, 1);
  }
  CHECK(errors.empty());
  queue.throw_asynchronous();
  CHECK(errors == std::vector<std::string>{"no room"});
}

TEST_CASE("Sub-buffers and reinterpreted views write through to the parent", "[portable]") {
  sycl::queue queue;
  ints host(128);
  {
    sycl::buffer<int, 2> parent(host.data(), {4, 32});
    sycl::buffer<int, 2> rows(parent, {1, 0}, {2, 32});
    auto flat = rows.reinterpret<int, 1>();
    CHECK(flat.is_sub_buffer());
    add(queue, flat, 1);
    add(queue, parent, 10);
  }
  CHECK(ints{host[31], host[32], host[95], host[96]} == ints{10, 11, 11, 10});
}

TEST_CASE("Disjoint sub-buffers do not wait for each other") {
  sycl::queue queue;
  ints host(64);
  sycl::buffer parent(host);
  sycl::buffer<int> low(parent, 0, 32), high(parent, 32, 32);
  const sycl::host_accessor lock(low);
  add(queue, high, 1).wait();
  CHECK(contents(high) == ints(32, 1));
}

TEST_CASE("Impossible buffers are refused") {
  using sycl::errc;
  using plane = sycl::buffer<int, 2>;
  sycl::queue queue;
  plane parent({4, 4});
  plane unaligned(parent, {1, 0}, {1, 4});
  CHECK(error_of([&] { plane(parent, {0, 0}, {2, 2}); }) == errc::invalid);
  CHECK(error_of([&] { plane(parent, {3, 0}, {2, 4}); }) == errc::invalid);
  CHECK(error_of([&] { plane(unaligned, {0, 0}, {1, 1}); }) == errc::invalid);
  CHECK(error_of([&] { add(queue, unaligned, 1); }) == errc::invalid);
  CHECK(error_of([&] { parent.reinterpret<char, 1>(sycl::range(63)); }) == errc::invalid);
  CHECK(error_of([] { plane({std::size_t{1} << 40, std::size_t{1} << 40}); }) ==
        errc::memory_allocation);

  plane bound({1, 1}, sycl::property::buffer::context_bound(sycl::context()));
  CHECK(error_of([&] { add(queue, bound, 1); }) == errc::invalid);
}

TEST_CASE("A buffer works in host memory only when asked to") {
  ints host{0, 1, 2};
  {
    sycl::buffer copied(host);
    CHECK(copied.get_host_access().get_pointer() != host.data());
  }
  sycl::queue queue;
  sycl::buffer<int> direct(&host[1], 2, sycl::property::buffer::use_host_ptr());
  add(queue, direct, 1).wait();
  CHECK(host == ints{0, 2, 3});
}

TEST_CASE("A command holds the mutex of use_mutex") {
  sycl::queue queue;
  std::mutex mutex;
  int host = 0;
  sycl::buffer<int> buffer(&host, 1, sycl::property::buffer::use_mutex(mutex));
  queue
      .submit([&](sycl::handler& group) {
        group.host_task([&, value = sycl::accessor(buffer, group, sycl::write_only_host_task)] {
          value[0] = std::async(std::launch::async, [&] { return mutex.try_lock(); }).get() ? 1 : 2;
        });
      })
      .wait();
  const std::lock_guard lock(mutex);
  CHECK(host == 2);
}

TEST_CASE("A host task may hold the last handle of the buffer that it uses") {
  sycl::queue queue;
  gate held;
  int start = 0;
  const watched_allocator<int> allocator;
  const std::future<void> freed = allocator.freed->get_future();
  queue.submit([&](sycl::handler& group) {
    held.hold(group);
    sycl::buffer<int, 1, watched_allocator<int>> buffer(&start, 1, allocator);
    group.host_task([buffer, value = sycl::accessor(buffer, group)] { value[0] = 1; });
  });
  held.open();
  freed.wait();
  CHECK(start == 1);
}

TEST_CASE("Every buffer works in host memory", "[.in-place][contrary]") {
  ints host(2);
  sycl::buffer buffer(host);
  CHECK(buffer.get_host_access().get_pointer() == host.data());
}

TEST_CASE("Even a range buffer waits", "[.blocking][contrary]") {
  sycl::queue queue;
  sycl::event slow;
  {
    sycl::buffer<int> buffer(1);
    slow = queue.submit([&](sycl::handler& group) {
      const sycl::accessor requirement{buffer, group};
      group.host_task([] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
    });
  }
  CHECK(is_complete(slow));
}

TEST_CASE("Commands that wait for a mutex do not stall an unrelated kernel") {
  sycl::queue queue;
  std::mutex mutex;
  std::vector<int> hosts(std::thread::hardware_concurrency() + 2, 0);
  std::vector<sycl::buffer<int>> guarded;
  guarded.reserve(hosts.size());
  std::unique_lock lock(mutex);
  for (int& host : hosts) {
    add(queue, guarded.emplace_back(&host, 1, sycl::property::buffer::use_mutex(mutex)), 1);
  }
  int start = 1;
  sycl::buffer<int> unrelated(&start, 1);
  add(queue, unrelated, 1).wait();
  CHECK(hosts == ints(hosts.size(), 0));
  lock.unlock();
  guarded.clear();
  CHECK(hosts == ints(hosts.size(), 1));
}

TEST_CASE("use_host_ptr reads const memory in place, and never writes it") {
  sycl::queue queue;
  const ints host{1, 2};
  sycl::buffer<int> buffer(host.data(), 2, sycl::property::buffer::use_host_ptr());
  CHECK(sycl::host_accessor(buffer, sycl::read_only).get_pointer() == host.data());
  add(queue, buffer, 1);
  CHECK(contents(buffer) == ints{2, 3});
  CHECK(host == ints{1, 2});
}
