// Standard SYCL 2020, so that any implementation can be measured beside the bundled one.
#include <benchmark/benchmark.h>
#include <sycl/sycl.hpp>

#include <cstdint>

#include "chain_length.hpp"

namespace {

sycl::event increment(sycl::queue& queue, sycl::buffer<int>& counter) {
  return queue.submit([&](sycl::handler& group) {
    const sycl::accessor value{counter, group};
    group.single_task([=] { ++value[0]; });
  });
}

// A queue and a counter that have been used once, so that compiling the kernel is not measured.
struct warmed_up {
  warmed_up() { increment(queue, counter).wait(); }

  int start = 0;
  sycl::queue queue;
  sycl::buffer<int> counter{&start, 1};
};

// Commands that a host accessor holds back for as long as this lives.
struct held_commands : warmed_up {
  explicit held_commands(std::int64_t count) {
    for (std::int64_t i = 0; i < count; ++i) increment(queue, counter);
  }

  sycl::host_accessor<int> gate{counter};
};

void chained_command(benchmark::State& state) {
  warmed_up work;
  while (state.KeepRunningBatch(chain_length)) {
    for (int i = 0; i < chain_length; ++i) increment(work.queue, work.counter);
    work.queue.wait();
  }
}
BENCHMARK(chained_command)->UseRealTime();

void submit_and_wait(benchmark::State& state) {
  warmed_up work;
  while (state.KeepRunning()) increment(work.queue, work.counter).wait();
}
BENCHMARK(submit_and_wait)->UseRealTime();

// Few iterations, because each adds to the commands pending; many repetitions make up for that.
void submit_with_pending(benchmark::State& state) {
  held_commands work(state.range(0));
  while (state.KeepRunning()) increment(work.queue, work.counter);
}
BENCHMARK(submit_with_pending)
    ->Arg(100)
    ->Arg(100'000)
    ->Iterations(100)
    ->Repetitions(9)
    ->ReportAggregatesOnly();

// DPC++ defines the macro even where it leaves the member out, so the build decides.
#ifdef WITH_KHR_EMPTY
void khr_empty_with_pending(benchmark::State& state) {
  const held_commands work(state.range(0));
  while (state.KeepRunning()) benchmark::DoNotOptimize(work.queue.khr_empty());
}
BENCHMARK(khr_empty_with_pending)->Arg(100)->Arg(100'000)->Iterations(1'000'000);
#endif

}  // namespace
