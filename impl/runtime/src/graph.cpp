#include "graph.hpp"

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "backlog.hpp"
#include "execution.hpp"
#include "personality.hpp"
#include "state.hpp"
#include "storage.hpp"

namespace sycl::detail::graph {
namespace {

using ready_list = std::vector<command_ptr>;

std::mutex mutex;

// Signalled when a command that has waiters is granted, enqueued, started or complete.
std::condition_variable& changed() {
  static auto* condition = new std::condition_variable;  // Threads may wait on it past exit().
  return *condition;
}

void notify(const command& advanced) {
  if (advanced.has_waiters) changed().notify_all();
}

// Whether OpenCL can do the waiting. It refuses a wait list from another context.
bool can_chain(const command& earlier, const command& later) {
  return earlier.event && later.runs_in_opencl() && later.context == earlier.context && !backlog();
}

void link(const command_ptr& earlier, const command_ptr& later) {
  if (earlier->complete()) return;
  if (can_chain(*earlier, *later)) {
    later->wait_list.push_back(earlier->event);
  } else {
    earlier->successors.push_back(later);
    ++later->blockers;
  }
}

void unblock(const command_ptr& blocked, ready_list& ready) {
  if (--blocked->blockers != 0) return;
  if (blocked->type == command::kind::host_access) {
    notify(*blocked);
  } else {
    ready.push_back(blocked);
  }
}

// Links each successor afresh: a complete or enqueued command holds back fewer of them.
void relink_successors(const command_ptr& advanced, ready_list& ready) {
  for (const command_ptr& later : std::exchange(advanced->successors, {})) {
    link(advanced, later);
    unblock(later, ready);
  }
  notify(*advanced);
}

// The caller drops the result outside the lock: it may be the last reference to the queue.
std::shared_ptr<queue_state> retire(const command_ptr& finished, std::exception_ptr& error,
                                    ready_list& ready) {
  if (finished->complete()) return nullptr;
  if (error && choices().cancels_after_error) {
    for (const command_ptr& later : finished->successors) later->is_cancelled = true;
  }
  if (finished->queue) {
    if (error) finished->queue->errors.push_back(std::exchange(error, nullptr));
    finished->queue->pending.erase(finished->place_in_queue);
  }
  finished->status = info::event_command_status::complete;
  finished->event = nullptr;
  relink_successors(finished, ready);
  return std::move(finished->queue);
}

void launch(const command_ptr& started, ready_list& ready) {
  const std::shared_ptr<queue_state> queue = started->queue;
  try {
    if (!started->runs_in_opencl()) return run_on_host(started);
    std::shared_ptr<opencl::event> event = enqueue_on_device(*started);
    const auto held = lock();
    if (started->complete()) return;
    started->event = std::move(event);
    relink_successors(started, ready);
  } catch (...) {
    std::exception_ptr error = std::current_exception();
    release_resources(*started);
    const auto held = lock();
    retire(started, error, ready);
  }
}

// A loop and not recursion: each launch can make the next of a long chain ready.
void start(ready_list& ready) {
  for (std::size_t next = 0; next < ready.size(); ++next) {
    const command_ptr started = std::move(ready[next]);
    if (command_backlog* deferred = backlog()) {
      deferred->add(started);
    } else {
      launch(started, ready);
    }
  }
}

// order.in-order, order.buffer.*
void find_predecessors(const command_ptr& added) {
  for (const requirement& needed : added->requirements) needed.memory->log.record(added, needed);
  if (!added->queue) return;
  std::list<command_ptr>& pending = added->queue->pending;
  if (added->queue->in_order && !pending.empty()) added->predecessors.push_back(pending.back());
  added->place_in_queue = pending.insert(pending.end(), added);

  auto& earlier = added->predecessors;
  std::sort(earlier.begin(), earlier.end());
  earlier.erase(std::unique(earlier.begin(), earlier.end()), earlier.end());
}

}  // namespace

std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex); }

bool starts_on_demand() { return choices().start == start_order::on_demand; }

void submit(const command_ptr& added) {
  ready_list ready;
  {
    const auto held = lock();
    added->blockers = 1;  // Until it is linked or, on demand, until it is demanded.
    find_predecessors(added);
    for (const command_ptr& earlier : added->predecessors) link(earlier, added);
    added->awaits_demand = starts_on_demand();
    if (added->awaits_demand) return;
    added->predecessors.clear();
    unblock(added, ready);
  }
  start(ready);
}

void demand(std::vector<command_ptr> wanted) {
  if (!starts_on_demand()) return;
  ready_list ready;
  {
    const auto held = lock();
    for (std::size_t next = 0; next < wanted.size(); ++next) {
      const command_ptr needed = wanted[next];
      if (!std::exchange(needed->awaits_demand, false)) continue;
      wanted.insert(wanted.end(), needed->predecessors.begin(), needed->predecessors.end());
      needed->predecessors.clear();
      unblock(needed, ready);
    }
  }
  start(ready);
}

void wait(const command_ptr& awaited) {
  if (awaited->complete()) return;
  complete_finished_host_task();
  demand({awaited});

  auto held = lock();
  awaited->has_waiters = true;
  changed().wait(held, [&] { return awaited->complete() || awaited->event; });
  const std::shared_ptr<opencl::event> event = awaited->event;
  held.unlock();
  try {
    if (event) opencl::wait(*event);
  } catch (const exception&) {
    complete(awaited, std::current_exception());  // OpenCL dropped it, so nothing else will.
  }
}

void wait(const std::vector<command_ptr>& awaited) {
  demand(awaited);
  // Newest first: by the time it is complete, the others usually are.
  for (auto newest = awaited.rbegin(); newest != awaited.rend(); ++newest) wait(*newest);
}

void wait_until_granted(const command_ptr& host_access) {
  demand({host_access});
  auto held = lock();
  host_access->has_waiters = true;
  changed().wait(held, [&] { return host_access->blockers == 0; });
}

void wait_until_started(const command_ptr& awaited) {
  demand({awaited});
  auto held = lock();
  awaited->has_waiters = true;
  changed().wait(held, [&] { return awaited->status != info::event_command_status::submitted; });
}

void announce_start(const command& running) {
  const auto held = lock();
  notify(running);
}

void launch(const command_ptr& started) {
  ready_list ready;
  launch(started, ready);
  start(ready);
}

void complete(const command_ptr& finished, std::exception_ptr error) {
  ready_list ready;
  auto held = lock();
  const std::shared_ptr<queue_state> queue = retire(finished, error, ready);
  held.unlock();
  start(ready);
}

}  // namespace sycl::detail::graph
