#include "access_log.hpp"

#include <algorithm>

#include "personality.hpp"

namespace sycl::detail {
namespace {

// accessor.empty.zero-buffer-depends: a buffer of no bytes still overlaps itself.
bool overlap(byte_range one, byte_range other) {
  return one.begin == other.begin || (one.begin < other.end && other.begin < one.end);
}

bool covers(byte_range outer, byte_range inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

// A command does not wait for itself, nor a thread for its own host accessor: neither would end.
bool same_user(const command& one, const command& other) {
  if (&one == &other) return true;
  if (one.type != command::kind::host_access || other.type != one.type) return false;
  return other.host_thread == one.host_thread || !choices().host_accessors_take_turns;
}

template <typename List, typename Predicate>
void erase_if(List& list, Predicate unwanted) {
  list.erase(std::remove_if(list.begin(), list.end(), unwanted), list.end());
}

}  // namespace

// order.buffer.*, hostacc.*: a reader follows the writers, and a writer follows everyone.
void access_log::record(const command_ptr& user, const requirement& needed) {
  order_after(writers_, user, needed);
  if (needed.writes) {
    order_after(readers_, user, needed);
    writers_.push_back({user, needed.bytes});
  } else {
    add_reader({user, needed.bytes});
  }
  if (user->queue) last_queue_ = user->queue;
}

// Also forgets the uses that are over, and those for which the new writer now stands.
void access_log::order_after(std::vector<use>& earlier, const command_ptr& user,
                             const requirement& needed) {
  erase_if(earlier, [&](const use& old) {
    if (old.user->complete()) return true;
    if (!overlap(old.bytes, needed.bytes) || same_user(*old.user, *user)) return false;
    user->predecessors.push_back(old.user);
    if (user->type == command::kind::host_access) return false;  // Another may not wait for it.
    return needed.writes && covers(needed.bytes, old.bytes);
  });
}

// Pruning only when the list has doubled keeps both the time and the memory for a reader constant.
void access_log::add_reader(use reader) {
  if (readers_.size() > 2 * readers_after_pruning_) {
    erase_if(readers_, [](const use& old) { return old.user->complete(); });
    readers_after_pruning_ = readers_.size();
  }
  readers_.push_back(std::move(reader));
}

// buffer.dtor.hostptr-blocks-readers, buffer.dtor.all-queues, buffer.sub.reaches-parent.
// A host accessor is no command: it has waited for its own predecessors and is not waited for.
std::vector<command_ptr> access_log::commands_using(byte_range bytes) const {
  std::vector<command_ptr> commands;
  for (const std::vector<use>* uses : {&readers_, &writers_}) {
    for (const use& logged : *uses) {
      if (logged.user->type == command::kind::host_access) continue;
      if (overlap(logged.bytes, bytes)) commands.push_back(logged.user);
    }
  }
  return commands;
}

}  // namespace sycl::detail
