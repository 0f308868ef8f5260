#pragma once

#include <map>
#include <mutex>
#include <set>

#include "command.hpp"

namespace sycl::detail {

// One context's own copy of a buffer's storage.
struct replica {
  struct release_data {
    void operator()(char* data) const;
  };

  std::shared_ptr<context_state> context;
  std::unique_ptr<char, release_data> data;
  std::shared_ptr<opencl::memory> memory;
};

// The copies of one storage where contexts share no memory with the host, and which of them hold
// the latest value of each byte. A copy that does not hold it is scribbled on, so that a transfer
// which is missing never goes unnoticed.
class replicas {
 public:
  static constexpr const replica* host = nullptr;
  static constexpr unsigned char scribble = 0xA5;

  // The host's copy starts as the latest. Where it is `borrowed`, it is never scribbled on.
  replicas(char* host_data, std::size_t bytes, bool borrowed);

  // Made on first use. It waits for no transfer, so submit() may call it.
  const replica& in_context(const std::shared_ptr<context_state>& context);

  // These two block, so they are not for OpenCL's threads. The caller has its turn on the bytes.
  void fetch(const replica* target, byte_range bytes);
  void claim(const replica* writer, byte_range bytes);

 private:
  struct part {
    byte_range bytes;
    std::set<const replica*> holders;  // Never empty.
  };

  std::vector<part*> parts_of(byte_range bytes);
  void cut_at(std::size_t offset);
  void download(const replica& source, byte_range moved);
  void upload(const replica& target, byte_range moved);
  void spoil(const replica* stale, byte_range bytes);

  char* host_data_;
  std::size_t bytes_;
  bool borrowed_;

  std::mutex contexts_mutex_;  // Guards `in_contexts_`.
  std::list<replica> in_contexts_;

  std::mutex parts_mutex_;             // Guards `parts_`, and is held while bytes move.
  std::map<std::size_t, part> parts_;  // By their first byte. Together they are the storage.
};

}  // namespace sycl::detail
