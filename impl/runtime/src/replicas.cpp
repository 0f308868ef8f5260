#include "replicas.hpp"

#include <sycl/exception.hpp>

#include <cstring>
#include <new>
#include <utility>

#include "state.hpp"

namespace sycl::detail {
namespace {

constexpr std::align_val_t page_alignment{4096};

std::unique_ptr<char, replica::release_data> allocate_scribbled(std::size_t bytes) {
  void* data = ::operator new(bytes, page_alignment, std::nothrow);
  if (data == nullptr) {
    throw exception(errc::memory_allocation,
                    "Could not allocate " + std::to_string(bytes) + " bytes in a context");
  }
  std::memset(data, replicas::scribble, bytes);
  return std::unique_ptr<char, replica::release_data>(static_cast<char*>(data));
}

}  // namespace

void replica::release_data::operator()(char* data) const {
  ::operator delete(data, page_alignment);
}

// buffer.dtor.hostptr-initial: the initial values reach a context as any others do.
replicas::replicas(char* host_data, std::size_t bytes, bool borrowed)
    : host_data_(host_data), bytes_(bytes), borrowed_(borrowed) {
  parts_[0] = {{0, bytes}, {host}};
}

// The runtime allocates what the cl_mem holds, since an accessor needs the address at submission.
const replica& replicas::in_context(const std::shared_ptr<context_state>& context) {
  const std::lock_guard lock(contexts_mutex_);
  for (const replica& known : in_contexts_) {
    if (known.context == context) return known;
  }
  replica made{context, allocate_scribbled(bytes_), nullptr};
  made.memory = opencl::wrap_memory(*context->handle, made.data.get(), bytes_);
  return in_contexts_.emplace_back(std::move(made));
}

// Gives `target` the latest values. From one context to another, they go through the host's copy.
void replicas::fetch(const replica* target, byte_range bytes) {
  const std::lock_guard lock(parts_mutex_);
  for (part* wanted : parts_of(bytes)) {
    if (wanted->holders.count(target) != 0) continue;
    if (wanted->holders.count(host) == 0) download(**wanted->holders.begin(), wanted->bytes);
    wanted->holders.insert(host);
    if (target != host) upload(*target, wanted->bytes);
    wanted->holders.insert(target);
  }
}

// access.no-init.writes: a writer's copy is the only one that counts, whatever it fetched.
void replicas::claim(const replica* writer, byte_range bytes) {
  const std::lock_guard lock(parts_mutex_);
  for (part* written : parts_of(bytes)) {
    for (const replica* holder : std::exchange(written->holders, {writer})) {
      if (holder != writer) spoil(holder, written->bytes);
    }
  }
}

// buffer.sub.reaches-parent: a sub-buffer moves its own bytes, and leaves the rest where they are.
std::vector<replicas::part*> replicas::parts_of(byte_range bytes) {
  if (bytes.size() == 0) return {};
  cut_at(bytes.begin);
  cut_at(bytes.end);
  std::vector<part*> inside;
  const auto end = parts_.lower_bound(bytes.end);
  for (auto next = parts_.find(bytes.begin); next != end; ++next) inside.push_back(&next->second);
  return inside;
}

void replicas::cut_at(std::size_t offset) {
  part& around = std::prev(parts_.upper_bound(offset))->second;
  if (offset == around.bytes.begin || offset == around.bytes.end) return;
  parts_[offset] = {{offset, around.bytes.end}, around.holders};
  around.bytes.end = offset;
}

void replicas::download(const replica& source, byte_range moved) {
  opencl::read(*source.context->handle, *source.memory, moved.begin, moved.size(),
               host_data_ + moved.begin);
}

void replicas::upload(const replica& target, byte_range moved) {
  opencl::write(*target.context->handle, *target.memory, moved.begin, moved.size(),
                host_data_ + moved.begin);
}

void replicas::spoil(const replica* stale, byte_range bytes) {
  if (stale != host) {
    opencl::fill(*stale->context->handle, *stale->memory, bytes.begin, bytes.size(), scribble);
  } else if (!borrowed_) {
    std::memset(host_data_ + bytes.begin, scribble, bytes.size());
  }
}

}  // namespace sycl::detail
