// Hidden from a plain run: CMakeLists.txt runs each tag with the setting that it is about.
#include "fixture.hpp"

namespace {

bool has_extension(cl_device_id device) {
  std::string names(8192, '\0');
  REQUIRE(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, names.size(), names.data(), nullptr) ==
          CL_SUCCESS);
  return names.find("cl_khr_external_memory") != std::string::npos;
}

}  // namespace

TEST_CASE_METHOD(two_devices, "Every import closes the descriptor at once", "[.contrary]") {
  {
    const memory_file file{"abcd"};
    const int accepted = file.duplicate();
    const int refused = file.duplicate();
    cl_mem buffer = import_buffer(accepted, 4);
    cl_int code = CL_SUCCESS;
    CHECK(import_buffer(refused, 5, &code) == nullptr);
    CHECK(code == CL_INVALID_VALUE);
    CHECK_FALSE(is_open(accepted));
    CHECK_FALSE(is_open(refused));

    const int reused = file.duplicate();
    clReleaseMemObject(buffer);
    CHECK(close(reused) == 0);
  }
  CHECK(all_files_are_let_go());
}

TEST_CASE_METHOD(two_devices, "A repeated hand-off copies again", "[.contrary]") {
  const memory_file file{"old."};
  cl_mem buffer = import_buffer(file.duplicate(), 4);
  run(acquire, buffer);
  write(buffer, "mine");
  run(acquire, buffer);
  CHECK(read(buffer, 4) == "old.");
  run(release, buffer);
  file.write("new.");
  run(release, buffer);
  CHECK(file.read() == "old.");
  clReleaseMemObject(buffer);
}

TEST_CASE_METHOD(two_devices, "Only the named device goes without the extension", "[.mixed]") {
  CHECK(has_extension(devices[0]));
  CHECK_FALSE(has_extension(devices[1]));
  size_t bytes = 1;
  CHECK(clGetDeviceInfo(devices[1], CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, 0, nullptr,
                        &bytes) == CL_INVALID_VALUE);
  CHECK(clGetPlatformInfo(platform, CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, 0, nullptr,
                          &bytes) == CL_SUCCESS);
  CHECK(bytes == 0);
}

TEST_CASE_METHOD(two_devices, "The platform is plain PoCL", "[.incapable]") {
  CHECK_FALSE(has_extension(devices[0]));
  CHECK_FALSE(has_extension(devices[1]));
  CHECK(acquire == nullptr);
  CHECK(release == nullptr);
}
