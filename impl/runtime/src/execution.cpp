#include "execution.hpp"

#include <algorithm>
#include <utility>

#include "background.hpp"
#include "graph.hpp"
#include "profiling.hpp"
#include "state.hpp"
#include "storage.hpp"

namespace sycl::detail {
namespace {

struct outcome {
  command_ptr finished;
  std::exception_ptr error;
};

thread_local outcome* unreported = nullptr;

std::vector<std::unique_lock<std::mutex>> lock_user_mutexes(const command& running) {
  std::vector<std::unique_lock<std::mutex>> locks;
  locks.reserve(running.user_mutexes.size());
  for (std::mutex* mutex : running.user_mutexes) locks.emplace_back(*mutex);
  return locks;
}

// hosttask.exception
std::exception_ptr run(command& running, bool memory_in_place) {
  note_start(running);
  running.status = info::event_command_status::running;
  if (running.times) graph::announce_start(running);
  try {
    if (!memory_in_place) {
      throw exception(errc::feature_not_supported,
                      "The OpenCL device copied a CL_MEM_USE_HOST_PTR buffer; this runtime needs a "
                      "device that works in host memory");
    }
    const auto locks = lock_user_mutexes(running);
    if (running.work && !running.is_cancelled) running.work->run();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

void execute(const command_ptr& running, bool memory_in_place) {
  outcome result{running, run(*running, memory_in_place)};
  note_end(*running);
  unreported = &result;
  release_resources(*running);
  complete_finished_host_task();
}

// NOLINTNEXTLINE(bugprone-exception-escape): run() catches the kernel's; none may unwind OpenCL.
void run_native_kernel(void* running, bool memory_in_place) noexcept {
  on_device_thread = true;
  execute(static_cast<command*>(running)->shared_from_this(), memory_in_place);
  on_device_thread = false;
}

}  // namespace

// Each cl_mem once: PoCL translates only the first mention of one.
void find_memories(command& added) {
  for (const requirement& needed : added.requirements) {
    const opencl::memory* memory = needed.memory->in_context(added.queue->context);
    if (memory != nullptr &&
        std::count(added.memories.begin(), added.memories.end(), memory) == 0) {
      added.memories.push_back(memory);
    }
  }
}

std::shared_ptr<opencl::event> enqueue_on_device(command& started) {
  const auto wait_list = std::move(started.wait_list);
  return opencl::enqueue(*started.context->handle, started.queue->device_index,
                         {run_native_kernel, &started, started.memories, wait_list});
}

void run_on_host(const command_ptr& started) {
  run_in_background([started] { execute(started, true); });
}

// buffer.dtor.pending-work-survives: up to here, the requirements have kept the storage alive.
void release_resources(command& finished) {
  finished.work.reset();
  finished.requirements.clear();
}

void complete_finished_host_task() {
  if (outcome* result = std::exchange(unreported, nullptr)) {
    graph::complete(result->finished, std::move(result->error));
  }
}

}  // namespace sycl::detail
