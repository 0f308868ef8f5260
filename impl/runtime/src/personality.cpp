#include "personality.hpp"

#include <sycl/exception.hpp>

#include <charconv>
#include <cstdlib>

namespace sycl::detail {
namespace {

personality contrary() {
  personality result;
  result.start = start_order::on_demand;
  result.works_in_place = true;
  result.destructor_always_waits = true;
  result.writes_back_without_writer = true;
  result.sub_buffer_keeps_parent = false;
  result.host_accessor_keeps_buffer = true;
  result.calls_allocator = false;
  result.copies_empty_accessors = false;
  result.empty_accessor_is_null = false;
  result.placeholder_after_require = false;
  result.reuses_addresses = false;
  result.zero_bytes_is_null = false;
  result.orders_idle_commands = false;
  result.runs_interrupted_groups = true;
  result.uses_secondary_queue = true;
  result.host_readers_share = false;
  result.host_accessors_take_turns = false;
  result.reports_running = false;
  result.shortens_wait_lists = true;
  result.times_host_tasks = false;
  result.cancels_after_error = true;
  result.delivers_other_errors = true;
  result.commands_take_user_mutex = false;
  result.knows_end_pointer = true;
  result.context_takes_whole_platform = true;
  result.last_tied_device_wins = true;
  return result;
}

personality named(const std::string& name) {
  personality result;
  if (name == "lazy") {
    result.start = start_order::on_demand;
  } else if (name == "shuffled") {
    result.start = start_order::shuffled;
  } else if (name == "serial") {
    result.start = start_order::one_at_a_time;
  } else if (name == "in-place") {
    result.works_in_place = true;
  } else if (name == "blocking") {
    result.destructor_always_waits = true;
  } else if (name == "discrete") {
    result.keeps_replicas = true;
    result.commands_take_user_mutex = false;
  } else if (name == "contrary") {
    result = contrary();
  } else if (name != "default") {
    throw exception(
        errc::invalid,
        "SYCL_LITMUS_PERSONALITY is '" + name +
            "'; use default, lazy, shuffled, in-place, blocking, discrete, contrary or serial");
  }
  return result;
}

std::uint64_t parse_seed(const std::string& text) {
  std::uint64_t seed = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, seed);
  if (error != std::errc() || stop != end) {
    throw exception(errc::invalid, "SYCL_LITMUS_SEED is '" + text + "'; use a whole number");
  }
  return seed;
}

std::string setting(const char* variable, const char* fallback) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? value : fallback;
}

}  // namespace

const personality& choices() {
  static const personality chosen = [] {
    personality result = named(setting("SYCL_LITMUS_PERSONALITY", "default"));
    result.seed = parse_seed(setting("SYCL_LITMUS_SEED", "0"));
    result.can_profile = setting("SYCL_LITMUS_NO_PROFILING", "").empty();
    result.simulates_platforms = !setting("SYCL_LITMUS_SIMULATED_PLATFORMS", "").empty();
    return result;
  }();
  return chosen;
}

}  // namespace sycl::detail
