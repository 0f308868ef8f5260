#include <algorithm>
#include <numeric>

#include "helpers.hpp"

namespace {

using ints = std::vector<int>;
using sycl::access_mode;
using sycl::errc;
using sycl::target;

ints counting(std::size_t size) {
  ints values(size);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

}  // namespace

TEST_CASE("Deduction follows the buffer and the tag") {
  sycl::buffer<int, 2> plane({2, 2});
  const int one = 1;
  sycl::buffer<const int> constant(&one, 1);
  STATIC_CHECK(std::is_same_v<decltype(sycl::accessor(plane)), sycl::accessor<int, 2>>);
  STATIC_CHECK(std::is_same_v<decltype(sycl::accessor(constant)),
                              sycl::accessor<const int, 1, access_mode::read>>);
  STATIC_CHECK(std::is_same_v<decltype(sycl::accessor(plane, {1, 1}, {1, 0},
                                                      sycl::write_only_host_task, {sycl::no_init})),
                              sycl::accessor<int, 2, access_mode::write, target::host_task>>);
  STATIC_CHECK(std::is_same_v<decltype(plane.get_host_access(sycl::read_only)),
                              sycl::host_accessor<int, 2, access_mode::read>>);
  STATIC_CHECK(std::is_convertible_v<sycl::accessor<int>, sycl::accessor<const int>>);
  STATIC_CHECK_FALSE(std::is_convertible_v<sycl::accessor<const int>, sycl::accessor<int>>);
  STATIC_CHECK_FALSE(std::is_constructible_v<sycl::accessor<int>, sycl::buffer<const int>&>);
}

TEST_CASE("A ranged accessor subscripts and iterates from its offset") {
  ints host = counting(24);
  sycl::buffer<int, 3> buffer(host.data(), {2, 3, 4});
  const sycl::host_accessor box(buffer, sycl::range(1, 2, 2), sycl::id(1, 1, 1));
  CHECK(ints(box.begin(), box.end()) == ints{17, 18, 21, 22});
  CHECK(ints(box.crbegin(), box.crend()) == ints{22, 21, 18, 17});
  CHECK(box[0][1][0] == 21);
  CHECK(box[{0, 1, 1}] == 22);
  CHECK(*box.get_pointer() == 0);
  std::sort(box.begin(), box.end(), std::greater<>());
  CHECK(box[0][0][0] == 22);
}

TEST_CASE("A zero-dimensional accessor acts as its element") {
  sycl::queue queue;
  ints host{1, 1};
  sycl::buffer buffer(host);
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor<int, 0> first(buffer, group);
    group.single_task<class scalar>([=] { first = first + 4; });
  });
  const auto legacy = buffer.get_access<access_mode::read>();
  CHECK(ints{legacy[0], legacy[1]} == ints{5, 1});
  CHECK_FALSE(legacy.is_placeholder());
}

TEST_CASE("Accessors out of bounds or with a senseless property are refused") {
  sycl::buffer<int> buffer(4);
  CHECK(sycl::accessor(buffer, sycl::range(0), sycl::id(4)).empty());
  CHECK(error_of([&] { sycl::accessor(buffer, sycl::range(0), sycl::id(5)); }) == errc::invalid);
  CHECK(error_of([&] { sycl::accessor(buffer, sycl::range(2), sycl::id(SIZE_MAX)); }) ==
        errc::invalid);
  CHECK(error_of([&] { sycl::accessor(buffer, sycl::read_only, sycl::no_init); }) == errc::invalid);
}

TEST_CASE("An accessor to an empty buffer still orders its command", "[portable]") {
  sycl::queue queue;
  sycl::buffer<int, 2> nothing(nullptr, {3, 0});
  gate held;
  const sycl::event first = add(queue, nothing, 1, &held);
  const sycl::event second = add(queue, nothing, 1);
  queue.khr_flush();
  CHECK_FALSE(is_complete(second));
  held.open();
  second.wait();
  CHECK(is_complete(first));
}

TEST_CASE("Memory operations keep to the accessors' ranges", "[portable]") {
  sycl::queue queue;
  ints host = counting(12);
  sycl::buffer<int, 2> plane(host.data(), {3, 4});
  sycl::buffer<int> line(4);
  const sycl::accessor corner(plane, sycl::range(2, 2), sycl::id(1, 2));
  const std::shared_ptr<int[]> saved(new int[4]);

  queue.copy(corner, sycl::accessor(line));
  queue.fill(corner, -1);
  queue.copy(sycl::accessor(line, sycl::read_only), saved).wait();
  CHECK(ints(saved.get(), saved.get() + 4) == ints{6, 7, 10, 11});
  queue.copy(saved.get(), sycl::accessor(plane, sycl::range(3, 1)));
  queue.update_host(sycl::accessor(plane)).wait();
  CHECK(host == ints{6, 1, 2, 3, 7, 5, -1, -1, 10, 9, -1, -1});
  CHECK(error_of([&] { queue.copy(sycl::accessor(plane), corner); }) == errc::invalid);
}

TEST_CASE("One command may have several accessors to one buffer", "[portable]") {
  sycl::queue queue;
  ints host = counting(4);
  sycl::buffer buffer(host);
  queue.copy(sycl::accessor(buffer, sycl::range(2), sycl::read_only),
             sycl::accessor(buffer, sycl::range(2), sycl::id(2)));
  CHECK(contents(buffer) == ints{0, 1, 0, 1});
}

TEST_CASE("An ND-range kernel sees every index once, and has local memory", "[portable]") {
  sycl::queue queue;
  sycl::buffer<int, 2> buffer({4, 6});
  queue.submit([&](sycl::handler& group) {
    const auto out = buffer.get_access<access_mode::discard_write>(group);
    const sycl::local_accessor<int, 2> scratch({2, 3}, group);
    group.parallel_for(sycl::nd_range<2>({4, 6}, {2, 3}), [=](sycl::nd_item<2> item) {
      scratch[item.get_local_id()] = static_cast<int>(item.get_global_linear_id());
      out[item.get_global_id()] = scratch[item.get_local_id(0)][item.get_local_id(1)];
    });
  });
  CHECK(contents(buffer) == counting(24));
}

TEST_CASE("Work-items exchange values across barriers", "[portable]") {
  sycl::queue queue;
  ints host = counting(8);
  sycl::buffer buffer(host);
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor values(buffer, group);
    const sycl::local_accessor<int> scratch(4, group);
    group.parallel_for(sycl::nd_range<1>(8, 4), [=](sycl::nd_item<1> item) {
      const std::size_t self = item.get_local_id(0);
      scratch[self] = values[item.get_global_id()];
      sycl::group_barrier(item.get_group());
      const int opposite = scratch[3 - self];
      item.barrier();
      scratch[self] = opposite;
      item.barrier();
      values[item.get_global_id()] = scratch[(self + 1) % 4];
    });
  });
  CHECK(contents(buffer) == ints{2, 1, 0, 3, 6, 5, 4, 7});
}

TEST_CASE("A work-item that throws leaves nobody waiting at a barrier") {
  std::vector<std::string> errors;
  sycl::queue queue(collect_into(errors));
  queue.parallel_for(sycl::nd_range<1>(4, 4), [](sycl::nd_item<1> item) {
    if (item.get_local_id(0) == 2) throw std::runtime_error("stray");
    item.barrier();
  });
  queue.wait_and_throw();
  CHECK(errors == std::vector<std::string>{"stray"});
}

TEST_CASE("Kernels that cannot run are refused at submission") {
  sycl::queue queue;
  const auto submitting = [&](auto describe) {
    return error_of([&] { queue.submit(describe).wait(); });
  };
  CHECK(submitting([](sycl::handler& group) {
          group.single_task([local = sycl::local_accessor<int>(1, group)] { local[0] = 1; });
        }) == errc::kernel_argument);
  CHECK(submitting([](sycl::handler& group) {
          const sycl::local_accessor<int> uncaptured(1, group);
          group.single_task([] {});
        }) == errc::success);
  CHECK(submitting([](sycl::handler& group) {
          group.parallel_for(sycl::nd_range<1>(5, 2), [](auto) {});
        }) == errc::nd_range);
  CHECK(submitting([](sycl::handler& group) {
          group.single_task([] {});
          group.host_task([] {});
        }) == errc::invalid);
  CHECK(queue.khr_empty());
}

TEST_CASE("Open questions about accessors get the other answer", "[.contrary]") {
  sycl::queue queue;
  sycl::buffer<int> buffer(1);
  const sycl::accessor placeholder(buffer);
  queue.fill(placeholder, 0).wait();
  CHECK_FALSE(placeholder.is_placeholder());
  CHECK(sycl::host_accessor<int>().get_pointer() != nullptr);
  CHECK(error_of([&] { queue.fill(sycl::accessor(buffer, sycl::range(0)), 0); }) == errc::invalid);
}
