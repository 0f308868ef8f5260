// Two PoCL devices under the layer, and memory files to import.
#pragma once

#include <CL/cl_ext.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

constexpr cl_mem_properties opaque_fd = CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR;

// Unlike the descriptors it hands out, the file keeps its own until it is destroyed.
class memory_file {
 public:
  explicit memory_file(const std::string& contents) : size_{contents.size()} { write(contents); }
  memory_file(const memory_file&) = delete;
  memory_file& operator=(const memory_file&) = delete;
  ~memory_file() { close(descriptor_); }

  int duplicate() const { return dup(descriptor_); }

  void write(const std::string& contents) const {
    if (pwrite(descriptor_, contents.data(), contents.size(), 0) < 0) std::abort();
  }

  std::string read() const {
    std::string contents(size_, '\0');
    if (pread(descriptor_, contents.data(), size_, 0) < 0) std::abort();
    return contents;
  }

 private:
  int descriptor_ = memfd_create("layer-test", 0);
  size_t size_;
};

// Descriptors and mappings of memory files in this process.
inline int file_references() {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc/self/fd"}) {
    std::error_code closed_meanwhile;
    const std::string target = std::filesystem::read_symlink(entry, closed_meanwhile);
    count += target.find("memfd:layer-test") != std::string::npos;
  }
  std::ifstream mappings{"/proc/self/maps"};
  for (std::string line; std::getline(mappings, line);) {
    count += line.find("memfd:layer-test") != std::string::npos;
  }
  return count;
}

// The driver destroys objects on its own threads, some time after their last command.
inline bool all_files_are_let_go() {
  for (int tries = 0; tries < 30'000 && file_references() != 0; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return file_references() == 0;
}

inline bool is_open(int descriptor) { return fcntl(descriptor, F_GETFD) != -1; }

template <typename T, typename Query, typename Handle>
T value_of(Query query, Handle handle, cl_uint name) {
  T value{};
  REQUIRE(query(handle, name, sizeof value, &value, nullptr) == CL_SUCCESS);
  return value;
}

struct two_devices {
  using hand_off = clEnqueueAcquireExternalMemObjectsKHR_fn;

  two_devices() {
    REQUIRE(clGetPlatformIDs(1, &platform, nullptr) == CL_SUCCESS);
    REQUIRE(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, nullptr) == CL_SUCCESS);
    context = clCreateContext(nullptr, 2, devices, nullptr, nullptr, nullptr);
    REQUIRE(context != nullptr);
    queue = clCreateCommandQueueWithProperties(context, devices[0], nullptr, nullptr);
    acquire = reinterpret_cast<hand_off>(clGetExtensionFunctionAddressForPlatform(
        platform, "clEnqueueAcquireExternalMemObjectsKHR"));
    release = reinterpret_cast<hand_off>(clGetExtensionFunctionAddressForPlatform(
        platform, "clEnqueueReleaseExternalMemObjectsKHR"));
  }
  two_devices(const two_devices&) = delete;
  two_devices& operator=(const two_devices&) = delete;
  ~two_devices() {
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
  }

  cl_mem import_buffer(cl_mem_properties handle, size_t size, cl_int* code = nullptr) const {
    const cl_mem_properties properties[] = {opaque_fd, handle, 0};
    return clCreateBufferWithProperties(context, properties, 0, size, nullptr, code);
  }

  void run(hand_off command, cl_mem object) const {
    REQUIRE(command(queue, 1, &object, 0, nullptr, nullptr) == CL_SUCCESS);
    REQUIRE(clFinish(queue) == CL_SUCCESS);
  }

  std::string read(cl_mem buffer, size_t size) const {
    std::string contents(size, '\0');
    REQUIRE(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, contents.data(), 0, nullptr,
                                nullptr) == CL_SUCCESS);
    return contents;
  }

  void write(cl_mem buffer, const std::string& contents) const {
    REQUIRE(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, contents.size(), contents.data(), 0,
                                 nullptr, nullptr) == CL_SUCCESS);
  }

  cl_platform_id platform = nullptr;
  cl_device_id devices[2] = {};
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  hand_off acquire = nullptr;
  hand_off release = nullptr;
};
