#include "fixture.hpp"

TEST_CASE_METHOD(two_devices, "The descriptor and the mapping go with the object") {
  REQUIRE(all_files_are_let_go());  // Those of earlier tests.
  {
    const memory_file file{"abcd"};
    const int descriptor = file.duplicate();
    cl_mem buffer = import_buffer(descriptor, 4);
    CHECK(is_open(descriptor));
    CHECK(file_references() == 3);
    run(acquire, buffer);
    clReleaseMemObject(buffer);
  }
  CHECK(all_files_are_let_go());
}

TEST_CASE_METHOD(two_devices, "A refused import leaves the descriptor to the application") {
  {
    const memory_file file{"abcd"};
    const int descriptor = file.duplicate();
    CHECK(import_buffer(descriptor, 0) == nullptr);
    CHECK(import_buffer(descriptor, 5) == nullptr);
    CHECK(close(descriptor) == 0);
  }
  CHECK(all_files_are_let_go());
}

TEST_CASE_METHOD(two_devices, "A descriptor that cannot hold the object is an error code") {
  const memory_file file{"abcd"};
  const int good = file.duplicate();
  cl_mem_properties handle = good;
  size_t size = 4;
  int opened[2] = {-1, -1};

  SECTION("too small") { size = 5; }
  SECTION("negative") { handle = -1; }
  SECTION("wider than an int") { handle += cl_mem_properties{1} << 32; }
  SECTION("closed") { close(static_cast<int>(handle = dup(good))); }
  SECTION("a directory") { handle = opened[0] = open("/", O_RDONLY); }
  SECTION("read-only") {
    handle = opened[0] = open(("/proc/self/fd/" + std::to_string(good)).c_str(), O_RDONLY);
    REQUIRE(opened[0] >= 0);
  }
  SECTION("a pipe") {
    REQUIRE(pipe(opened) == 0);
    handle = opened[0];
  }

  cl_int code = CL_SUCCESS;
  CHECK(import_buffer(handle, size, &code) == nullptr);
  CHECK(code == CL_INVALID_PROPERTY);
  for (const int descriptor : {good, opened[0], opened[1]}) close(descriptor);
}

TEST_CASE_METHOD(two_devices, "An unknown property or an empty device list is refused") {
  const memory_file file{"abcd"};
  const int descriptor = file.duplicate();
  std::vector<cl_mem_properties> properties{opaque_fd, static_cast<cl_mem_properties>(descriptor)};
  SECTION("unknown") { properties.insert(properties.end(), {0x7777, 1, 0}); }
  SECTION("empty") { properties.insert(properties.end(), {CL_MEM_DEVICE_HANDLE_LIST_KHR, 0, 0}); }

  cl_int code = CL_SUCCESS;
  CHECK(clCreateBufferWithProperties(context, properties.data(), 0, 4, nullptr, &code) == nullptr);
  CHECK(code == CL_INVALID_PROPERTY);
  close(descriptor);
}
