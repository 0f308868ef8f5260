// An exporter in another process: a second copy of this program, driven over a socket pair.
// It is started afresh because a graphics driver does not survive a plain fork.
#pragma once

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <litmus/opencl/exporter/export_memory.hpp>

namespace litmus::opencl {

// One end of the socket pair. A message is some bytes, with or without a descriptor.
struct channel {
  int socket;

  bool send(const void* data, size_t size, int descriptor = -1) const {
    envelope out{const_cast<void*>(data), size};
    if (descriptor < 0) {
      out.header.msg_controllen = 0;
    } else {
      cmsghdr* attachment = CMSG_FIRSTHDR(&out.header);
      attachment->cmsg_len = CMSG_LEN(sizeof descriptor);
      attachment->cmsg_level = SOL_SOCKET;
      attachment->cmsg_type = SCM_RIGHTS;
      std::memcpy(CMSG_DATA(attachment), &descriptor, sizeof descriptor);
    }
    return sendmsg(socket, &out.header, MSG_NOSIGNAL) == static_cast<ssize_t>(size);
  }

  bool receive(void* data, size_t size, int* descriptor = nullptr) const {
    envelope in{data, size};
    const int flags = MSG_WAITALL | MSG_CMSG_CLOEXEC;
    if (recvmsg(socket, &in.header, flags) != static_cast<ssize_t>(size)) return false;
    const cmsghdr* attachment = CMSG_FIRSTHDR(&in.header);
    if (descriptor && attachment) std::memcpy(descriptor, CMSG_DATA(attachment), sizeof(int));
    return !descriptor || attachment;
  }

  struct envelope {
    envelope(void* data, size_t size) : body{data, size} {
      header.msg_iov = &body;
      header.msg_iovlen = 1;
      header.msg_control = attachment;
      header.msg_controllen = sizeof attachment;
    }
    iovec body;
    alignas(cmsghdr) char attachment[CMSG_SPACE(sizeof(int))] = {};
    msghdr header{};
  };
};

class remote_memory final : public external_memory {
 public:
  remote_memory(const device_uuid& uuid, size_t size) : size_{size} {
    export_memory(uuid, size);  // So that a missing exporter is reported by this process.
    spawn();
    expect(server_.send(&uuid, sizeof uuid) && server_.send(&size, sizeof size));
  }

  // The process has gone when this returns.
  ~remote_memory() override {
    close(server_.socket);
    waitpid(process_, nullptr, 0);
  }

  int new_descriptor() override {
    char request = 'd';
    int descriptor = -1;
    expect(server_.send(&request, 1) && server_.receive(&request, 1, &descriptor));
    return descriptor;
  }

  bytes read() override {
    bytes contents(size_);
    expect(server_.send("r", 1) && server_.receive(contents.data(), size_));
    return contents;
  }

  void write(const bytes& contents) override {
    char done = 0;
    expect(server_.send("w", 1) && server_.send(contents.data(), size_) &&
           server_.receive(&done, 1));
  }

 private:
  static void expect(bool worked) {
    if (!worked) litmus::blocked("the exporting process failed");
  }

  void spawn() {
    int ends[2];
    expect(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    char marker[] = "SYCL_LITMUS_SERVE_MEMORY=1";
    std::vector<char*> variables{marker};
    for (char** variable = environ; *variable; ++variable) variables.push_back(*variable);
    variables.push_back(nullptr);
    char program[] = "/proc/self/exe";
    char* arguments[] = {program, nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    const int error =
        posix_spawn(&process_, program, &actions, nullptr, arguments, variables.data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    server_.socket = ends[0];
    expect(error == 0);
  }

  // Answers until the other end closes.
  static void serve(const channel& client) {
    device_uuid uuid{};
    size_t size = 0;
    if (!client.receive(&uuid, sizeof uuid) || !client.receive(&size, sizeof size)) return;
    const std::unique_ptr<external_memory> memory = export_memory(uuid, size);
    bytes contents(size);
    for (char request = 0; client.receive(&request, 1);) {
      if (request == 'd') {
        const int descriptor = memory->new_descriptor();
        client.send(&request, 1, descriptor);
        close(descriptor);
      } else if (request == 'r') {
        client.send(memory->read().data(), size);
      } else if (client.receive(contents.data(), size)) {
        memory->write(contents);
        client.send(&request, 1);
      }
    }
  }

  // The second copy turns into the server here, before main().
  static bool serve_if_asked() {
    if (litmus::environment("SYCL_LITMUS_SERVE_MEMORY").empty()) return false;
    try {
      serve(channel{STDIN_FILENO});
    } catch (const litmus::stop&) {
      _exit(1);
    }
    _exit(0);
  }

  static inline const bool is_server_ = serve_if_asked();
  size_t size_;
  channel server_{-1};
  pid_t process_ = 0;
};

inline std::unique_ptr<external_memory> export_from_other_process(const device_uuid& uuid,
                                                                  size_t size) {
  return std::make_unique<remote_memory>(uuid, size);
}

}  // namespace litmus::opencl
