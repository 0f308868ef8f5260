// The baseline: the commands of sycl_benchmarks.cpp, written directly as OpenCL native kernels.
#include <benchmark/benchmark.h>

#include <CL/opencl.hpp>

#include "chain_length.hpp"

namespace {

class chain {
 public:
  chain() {
    increment();
    wait();
  }

  // The C call, so that the baseline pays for no vectors and no extra retains.
  void increment() {
    cl_mem argument = counter_();
    const void* location = static_cast<const void*>(&argument);
    cl::Event next;
    const cl_int status = clEnqueueNativeKernel(
        queue_(), [](void* block) { ++**static_cast<int**>(block); }, static_cast<void*>(&argument),
        sizeof(void*), 1, &counter_(), &location, last_() ? 1 : 0, last_() ? &last_() : nullptr,
        &next());
    if (status != CL_SUCCESS) throw cl::Error(status, "clEnqueueNativeKernel");
    last_ = std::move(next);
  }
  void wait() const { last_.wait(); }

 private:
  cl::Context context_{CL_DEVICE_TYPE_CPU};
  cl::CommandQueue queue_{context_, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
  int start_ = 0;
  cl::Buffer counter_{context_, CL_MEM_COPY_HOST_PTR, sizeof(int), &start_};
  cl::Event last_;
};

void chained_command(benchmark::State& state) {
  chain work;
  while (state.KeepRunningBatch(chain_length)) {
    for (int i = 0; i < chain_length; ++i) work.increment();
    work.wait();
  }
}
BENCHMARK(chained_command)->UseRealTime();

void submit_and_wait(benchmark::State& state) {
  chain work;
  while (state.KeepRunning()) {
    work.increment();
    work.wait();
  }
}
BENCHMARK(submit_and_wait)->UseRealTime();

}  // namespace
