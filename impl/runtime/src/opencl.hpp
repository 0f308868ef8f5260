#pragma once

#include <sycl/backend.hpp>
#include <sycl/info.hpp>

#include <memory>

// All that the runtime asks of OpenCL. Every failure is thrown as a sycl::exception.
namespace sycl::detail::opencl {

struct device;
struct context;
struct memory;
struct event;

struct device_facts {
  std::shared_ptr<const device> handle;
  std::string name, vendor, version, driver_version;
  info::device_type type;
  std::uint32_t compute_units, base_alignment_bits;
  std::size_t max_work_group_size;
  std::uint64_t global_memory, local_memory, max_allocation;
  bool has_doubles, has_svm_atomics;
};

struct platform_facts {
  std::string name, vendor, version;
  std::vector<device_facts> devices;
};

struct survey {
  std::vector<platform_facts> platforms;  // Only those with a usable device.
  std::string refusals;                   // What each of the other devices lacks.
};

survey find_platforms();

// A context with one out-of-order command queue for each device.
std::shared_ptr<context> create_context(const std::vector<const device*>& devices);

_cl_device_id* retained(const device& known);
_cl_context* retained(const context& known);

// A cl_mem that uses `data` in place.
std::shared_ptr<memory> wrap_memory(const context& owner, void* data, std::size_t bytes);

// These return once the bytes, from `offset` on in the cl_mem, have been copied or set.
void read(const context& owner, const memory& from, std::size_t offset, std::size_t bytes,
          void* to);
void write(const context& owner, const memory& to, std::size_t offset, std::size_t bytes,
           const void* from);
void fill(const context& owner, const memory& to, std::size_t offset, std::size_t bytes,
          unsigned char value);

void* allocate_svm(const context& owner, std::size_t bytes);
void free_svm(const context& owner, void* address);

struct native_kernel {
  // `in_place` says whether the device gave each cl_mem the address that it wraps.
  void (*run)(void* argument, bool in_place) noexcept;
  void* argument;
  const std::vector<const memory*>& memories;
  const std::vector<std::shared_ptr<event>>& wait_list;
};

std::shared_ptr<event> enqueue(const context& owner, std::size_t device_index,
                               const native_kernel& kernel);
void wait(const event& enqueued);

}  // namespace sycl::detail::opencl
