#include "fixture.hpp"

TEST_CASE_METHOD(two_devices, "An ordinary buffer is the driver's business") {
  std::string host = "host";
  const cl_mem_properties none[] = {0};
  cl_mem buffer =
      clCreateBufferWithProperties(context, none, CL_MEM_COPY_HOST_PTR, 4, host.data(), nullptr);
  CHECK(read(buffer, 4) == "host");
  size_t bytes = 0;
  CHECK(clGetMemObjectInfo(buffer, CL_MEM_PROPERTIES, 0, nullptr, &bytes) == CL_SUCCESS);
  CHECK(bytes == sizeof(cl_mem_properties));
  clReleaseMemObject(buffer);
}

TEST_CASE_METHOD(two_devices, "An import answers the driver's queries, with no extra reference") {
  const memory_file file{"abcd"};
  cl_mem buffer = import_buffer(file.duplicate(), 4);
  CHECK(value_of<size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE) == 4);
  CHECK(value_of<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_REFERENCE_COUNT) == 1);
  cl_mem_properties too_short[2];
  CHECK(clGetMemObjectInfo(buffer, CL_MEM_PROPERTIES, sizeof too_short, too_short, nullptr) ==
        CL_INVALID_VALUE);
  clReleaseMemObject(buffer);
}

TEST_CASE_METHOD(two_devices, "An event that reuses a hand-off's address keeps its own type") {
  for (int round = 0; round < 100; ++round) {
    cl_event event = nullptr;
    REQUIRE(acquire(queue, 0, nullptr, 0, nullptr, &event) == CL_SUCCESS);
    clFinish(queue);
    clReleaseEvent(event);
    event = clCreateUserEvent(context, nullptr);
    REQUIRE(value_of<cl_uint>(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE) == CL_COMMAND_USER);
    clSetUserEventStatus(event, CL_COMPLETE);
    clReleaseEvent(event);
  }
}

TEST_CASE_METHOD(two_devices, "The driver's extensions stay beside the added ones") {
  std::string names(8192, '\0');
  REQUIRE(clGetPlatformInfo(platform, CL_PLATFORM_EXTENSIONS, names.size(), names.data(),
                            nullptr) == CL_SUCCESS);
  CHECK(names.find("cl_khr_icd") != std::string::npos);
  CHECK(names.find(" cl_khr_external_memory cl_khr_external_memory_opaque_fd") !=
        std::string::npos);

  std::vector<cl_name_version> versions(256);
  size_t bytes = 0;
  REQUIRE(clGetDeviceInfo(devices[1], CL_DEVICE_EXTENSIONS_WITH_VERSION,
                          versions.size() * sizeof versions[0], versions.data(),
                          &bytes) == CL_SUCCESS);
  versions.resize(bytes / sizeof versions[0]);
  CHECK(versions.size() > 2);
  CHECK(std::string{versions.back().name} == "cl_khr_external_memory_opaque_fd");
  CHECK(clGetExtensionFunctionAddressForPlatform(platform, "clCreateCommandBufferKHR") != nullptr);
}

TEST_CASE_METHOD(two_devices, "Null handles get the driver's error codes") {
  size_t bytes = 0;
  CHECK(clGetDeviceInfo(nullptr, CL_DEVICE_EXTENSIONS, 0, nullptr, &bytes) == CL_INVALID_DEVICE);
  CHECK(clGetMemObjectInfo(nullptr, CL_MEM_PROPERTIES, 0, nullptr, &bytes) ==
        CL_INVALID_MEM_OBJECT);
  CHECK(clReleaseEvent(nullptr) == CL_INVALID_EVENT);
  const cl_mem_properties properties[] = {opaque_fd, 0, 0};
  cl_int code = CL_SUCCESS;
  CHECK(clCreateBufferWithProperties(nullptr, properties, 0, 4, nullptr, &code) == nullptr);
  CHECK(code == CL_INVALID_CONTEXT);
}
