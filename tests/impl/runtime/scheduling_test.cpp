#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "helpers.hpp"

namespace {

template <typename Task>
sycl::event on_host(sycl::queue& queue, Task task) {
  return queue.submit([&](sycl::handler& group) { group.host_task(task); });
}

// A queue on each device of the default context, and one in a context of its own.
std::vector<sycl::queue> varied_queues() {
  const std::vector<sycl::device> devices = sycl::device::get_devices();
  return {sycl::queue(devices.front()), sycl::queue(devices.back()),
          sycl::queue(sycl::context(devices.front()), devices.front())};
}

std::size_t heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace

TEST_CASE("No command runs on the submitting thread", "[portable]") {
  sycl::queue queue;
  std::thread::id kernel, task;
  queue.single_task([&] { kernel = std::this_thread::get_id(); });
  on_host(queue, [&] { task = std::this_thread::get_id(); });
  queue.wait();
  for (const std::thread::id runner : {kernel, task}) {
    CHECK(runner != std::thread::id());
    CHECK(runner != std::this_thread::get_id());
  }
}

TEST_CASE("Accessors order kernels and host tasks across devices and contexts", "[portable]") {
  std::vector<sycl::queue> queues = varied_queues();
  constexpr int steps = 200;
  int next = 0;
  {
    sycl::buffer<int> buffer(&next, 1);
    for (int step = 0; step < steps; ++step) {
      queues[step / 2 % queues.size()].submit([&](sycl::handler& group) {
        const auto advance = [step, value = sycl::accessor(buffer, group)] {
          if (value[0] == step) ++value[0];
        };
        step % 5 == 0 ? group.host_task(advance) : group.single_task(advance);
      });
    }
  }
  CHECK(next == steps);
}

TEST_CASE("An in-order queue needs no accessors", "[portable]") {
  sycl::queue queue{sycl::property::queue::in_order()};
  std::vector<int> order;
  for (int i = 0; i < 50; i += 2) {
    queue.single_task([&order, i] { order.push_back(i); });
    on_host(queue, [&order, i] { order.push_back(i + 1); });
  }
  queue.wait();
  CHECK(order.size() == 50);
  CHECK(std::is_sorted(order.begin(), order.end()));
}

TEST_CASE("More held host tasks than cores stall nothing") {
  sycl::queue queue;
  const unsigned held = 4 * std::thread::hardware_concurrency() + 1;
  std::promise<void> release;
  std::atomic<unsigned> started{0};
  const std::shared_future<void> released = release.get_future();
  for (unsigned i = 0; i < held; ++i) {
    on_host(queue, [&started, released] {
      ++started;
      released.wait();
    });
  }
  while (started != held) std::this_thread::yield();

  int ran = 0;
  queue.single_task([&] { ++ran; }).wait();
  on_host(queue, [&] { ++ran; }).wait();
  CHECK(ran == 2);
  CHECK_FALSE(queue.khr_empty());
  release.set_value();
  queue.wait();
  CHECK(queue.khr_empty());
}

TEST_CASE("Threads may share queues and buffers", "[portable]") {
  std::vector<sycl::queue> queues = varied_queues();
  constexpr int threads = 4, rounds = 100;
  int total = 0;
  {
    sycl::buffer<int> buffer(&total, 1);
    std::vector<std::future<void>> workers(threads);
    for (auto& worker : workers) {
      worker = std::async(std::launch::async, [&queues, buffer]() mutable {
        for (int round = 0; round < rounds; ++round) {
          sycl::queue& queue = queues[round % queues.size()];
          add(queue, buffer, 1);
          if (round % 10 == 0) ++buffer.get_host_access()[0];
          if (round % 7 == 0 && !queue.khr_empty()) queue.wait();
        }
      });
    }
    for (auto& worker : workers) worker.get();
  }
  CHECK(total == threads * (rounds + rounds / 10));
}

TEST_CASE("A chain of 100,000 held commands runs when it is let go") {
  sycl::queue queue;
  gate held;
  int count = 0;
  sycl::buffer<int> buffer(&count, 1);
  for (int i = 0; i < 100'000; ++i) add(queue, buffer, 1, &held);
  CHECK_FALSE(queue.khr_empty());
  held.open();
  CHECK(contents(buffer) == std::vector{100'000});
}

TEST_CASE("Memory stays flat over a million submissions, behind a held command") {
  if (heap_in_use() == 0) SKIP("a sanitizer has replaced the heap");
  sycl::queue queue;
  gate held;
  int one = 1;
  sycl::buffer<int> source(&one, 1), sink(1);
  queue.submit([&](sycl::handler& group) { held.hold(group); });
  const auto submit = [&](int count) {
    for (int i = 1; i <= count; ++i) {
      const sycl::event last = queue.submit([&](sycl::handler& group) {
        group.copy(sycl::accessor(source, group, sycl::read_only), sycl::accessor(sink, group));
      });
      if (i % 1000 == 0) last.wait();
    }
  };
  submit(10'000);
  const std::size_t before = heap_in_use();
  submit(1'000'000);
  CHECK(heap_in_use() < before + 4'000'000);  // Less than a pointer for each.
  held.open();
  queue.wait();
}

TEST_CASE("An error reaches one handler, once, and stops no later command") {
  std::vector<std::string> of_queue, of_context;
  const sycl::context context(collect_into(of_context));
  sycl::queue own(context, sycl::default_selector_v, collect_into(of_queue));
  const sycl::event failed = on_host(own, [] { throw std::runtime_error("first"); });
  bool ran = false;
  own.single_task(failed, [&] { ran = true; }).wait();
  CHECK(ran);
  CHECK(own.khr_empty());
  CHECK(of_queue.empty());
  failed.wait_and_throw();
  own.wait_and_throw();
  CHECK(of_queue == std::vector<std::string>{"first"});

  {
    sycl::queue borrowing(context, sycl::default_selector_v);
    on_host(borrowing, [] { throw std::runtime_error("second"); }).wait();
  }
  CHECK(of_context == std::vector<std::string>{"second"});
}

TEST_CASE("An error that outlives its queue is kept by the context") {
  std::vector<std::string> of_gone, of_context;
  const sycl::context context(collect_into(of_context));
  gate held;
  {
    sycl::queue gone(context, sycl::default_selector_v, collect_into(of_gone));
    gone.submit([&](sycl::handler& group) {
      held.hold(group);
      group.host_task([] { throw std::runtime_error("late"); });
    });
  }
  held.open();
  sycl::queue heir(context, sycl::default_selector_v);
  for (int tries = 0; of_context.empty() && tries < 10000; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    heir.throw_asynchronous();
  }
  CHECK(of_context == std::vector<std::string>{"late"});
  CHECK(of_gone.empty());
}

TEST_CASE("An OpenCL error becomes a sycl::exception") {
  // Claims a buffer beyond the device's limit. Nothing reads it: OpenCL refuses it first.
  sycl::queue queue;
  const auto limit = queue.get_device().get_info<sycl::info::device::max_mem_alloc_size>();
  int host = 0;
  sycl::buffer<int> huge(&host, limit, sycl::property::buffer::use_host_ptr());
  CHECK(error_of([&] {
          queue.submit([&](sycl::handler& group) { sycl::accessor{huge, group}; });
        }) == sycl::errc::memory_allocation);
  CHECK(queue.khr_empty());
}

TEST_CASE("A wait starts only what it needs, and a flush the rest", "[.lazy][contrary]") {
  sycl::queue queue;
  const sycl::event needed = queue.single_task([] {});
  const sycl::event unrelated = queue.single_task([] {});
  queue.single_task(needed, [] {}).wait();
  CHECK(is_complete(needed));
  CHECK_FALSE(is_complete(unrelated));
  queue.khr_flush();
  while (!queue.khr_empty()) std::this_thread::yield();
  CHECK(is_complete(unrelated));
}

TEST_CASE("Independent commands overtake each other", "[.shuffled]") {
  sycl::queue queue;
  gate held;
  std::atomic<int> clock{0};
  std::vector<int> times(200);
  for (int& time : times) {
    queue.submit([&](sycl::handler& group) {
      held.hold(group);
      group.single_task([&] { time = clock++; });
    });
  }
  held.open();
  queue.wait();
  CHECK_FALSE(std::is_sorted(times.begin(), times.end()));
}

TEST_CASE("No two commands run at once", "[.serial]") {
  std::vector<sycl::queue> queues = varied_queues();
  std::atomic<int> running{0}, overlaps{0};
  const auto work = [&] {
    if (++running > 1) ++overlaps;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    --running;
  };
  for (sycl::queue& queue : queues) {
    queue.single_task(work);
    on_host(queue, work);
  }
  for (sycl::queue& queue : queues) queue.wait();
  CHECK(overlaps == 0);
}
