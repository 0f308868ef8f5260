#pragma once

#include <cstdint>

namespace sycl::detail {

// When a command whose dependencies are met is started.
enum class start_order {
  at_once,
  on_demand,  // Once it, or something that depends on it, is waited for or flushed.
  shuffled,
  one_at_a_time
};

// The choices that SYCL leaves to an implementation. Each names the rule that leaves it open.
struct personality {
  start_order start = start_order::at_once;   // queue.empty.polling
  bool works_in_place = false;                // buffer.dtor.hostptr-contents-meanwhile
  bool keeps_replicas = false;                // buffer.dtor.hostptr-contents-meanwhile
  bool destructor_always_waits = false;       // buffer.dtor.range-blocking, and others
  bool writes_back_without_writer = false;    // buffer.final.no-writer
  bool sub_buffer_keeps_parent = true;        // buffer.sub.own-destructor
  bool host_accessor_keeps_buffer = false;    // buffer.accessor.delays-destruction
  bool calls_allocator = true;                // buffer.alloc.call-pattern
  bool copies_empty_accessors = true;         // accessor.empty.memory-ops
  bool empty_accessor_is_null = true;         // accessor.empty.pointer
  bool placeholder_after_require = true;      // placeholder.state.after-require
  bool reuses_addresses = true;               // usm.addr.reuse
  bool zero_bytes_is_null = true;             // usm.addr.zero-size
  bool orders_idle_commands = true;           // submit.no-command-ordering, order.zero-size
  bool runs_interrupted_groups = false;       // submit.exception.after-command
  bool uses_secondary_queue = false;          // submit.secondary.optional
  bool host_readers_share = true;             // hostacc.read-only-overlap
  bool host_accessors_take_turns = true;      // hostacc.two-at-once
  bool reports_running = true;                // event.status.running
  bool shortens_wait_lists = false;           // event.wait-list.optional
  bool times_host_tasks = true;               // profiling.no-device-action
  bool cancels_after_error = false;           // hosttask.after-exception
  bool delivers_other_errors = false;         // async.queue.extra, async.event.distant
  bool commands_take_user_mutex = true;       // hostmem.mutex.extent
  bool knows_end_pointer = false;             // pointer.stale
  bool context_takes_whole_platform = false;  // context.ctor.extra-devices
  bool last_tied_device_wins = false;         // device.selector.unspecified
  bool simulates_platforms = false;           // platform.empty, and others
  bool can_profile = true;                    // profiling.unsupported
  std::uint64_t seed = 0;
};

// The one named by SYCL_LITMUS_PERSONALITY, with the seed from SYCL_LITMUS_SEED. What the
// machine seems to have follows from SYCL_LITMUS_NO_PROFILING and SYCL_LITMUS_SIMULATED_PLATFORMS.
const personality& choices();

}  // namespace sycl::detail
