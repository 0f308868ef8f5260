#include <cstdint>

#include "helpers.hpp"

using sycl::usm::alloc;

TEST_CASE("An allocation is known to its own context, to its last byte", "[portable]") {
  const sycl::queue queue(sycl::device::get_devices().back());
  const sycl::context context = queue.get_context();
  for (const alloc kind : {alloc::host, alloc::device, alloc::shared}) {
    char* memory = sycl::malloc<char>(100, queue, kind);
    CHECK(sycl::get_pointer_type(memory + 99, context) == kind);
    CHECK(sycl::get_pointer_type(memory + 101, context) == alloc::unknown);
    CHECK(sycl::get_pointer_type(memory, sycl::context()) == alloc::unknown);
    CHECK((sycl::get_pointer_device(memory, context) == queue.get_device()) ==
          (kind != alloc::host));
    sycl::free(memory, queue);
    CHECK(sycl::get_pointer_type(memory, context) == alloc::unknown);
  }
}

TEST_CASE("Any power of two is a valid alignment; impossible requests give null") {
  const sycl::queue queue;
  void* page = sycl::aligned_alloc_shared(4096, 1, queue);
  REQUIRE(page != nullptr);
  CHECK(reinterpret_cast<std::uintptr_t>(page) % 4096 == 0);
  sycl::free(page, queue);
  CHECK(sycl::aligned_alloc_host<int>(3, 1, queue) == nullptr);
  CHECK(sycl::malloc_device<int>(SIZE_MAX / 2, queue) == nullptr);
  CHECK(sycl::malloc_device(SIZE_MAX / 2, queue) == nullptr);
  CHECK(sycl::malloc_host(0, queue.get_context()) == nullptr);
  int ordinary = 0;
  CHECK(error_of([&] { sycl::free(&ordinary, queue); }) == sycl::errc::invalid);
}

TEST_CASE("Shortcuts work on USM in the order of their events", "[portable]") {
  sycl::queue queue;
  using allocator = sycl::usm_allocator<int, alloc::shared>;
  std::vector<int, allocator> shared(5, allocator(queue));
  int* const out = shared.data();
  int* const scratch = sycl::malloc_device<int>(5, queue);

  const sycl::event filled = queue.fill(scratch, 7, 5);
  const sycl::event cleared = queue.memset(scratch, 0, sizeof(int), filled);
  const sycl::event fetched = queue.prefetch(out, sizeof(int));
  const sycl::event copied = queue.copy(scratch, out, 5, {cleared, fetched});
  queue
      .parallel_for(
          4, copied,
          [=](std::size_t i) {
            sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*out) +=
                out[i + 1];
          })
      .wait();
  CHECK(shared[0] == 28);
  sycl::free(scratch, queue);
}

TEST_CASE("Open questions about addresses get the other answer", "[.contrary]") {
  const sycl::queue queue;
  void* first = sycl::malloc_host(0, queue);
  CHECK(first != nullptr);
  sycl::free(first, queue);
  void* second = sycl::malloc_host(0, queue);
  CHECK(second != first);
  sycl::free(second, queue);
}
