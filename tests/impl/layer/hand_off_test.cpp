#include <atomic>

#include "fixture.hpp"

TEST_CASE_METHOD(two_devices, "Nothing crosses without a hand-off") {
  const memory_file file{"old."};
  cl_mem buffer = import_buffer(file.duplicate(), 4);
  run(acquire, buffer);
  write(buffer, "mine");
  CHECK(file.read() == "old.");
  run(release, buffer);
  CHECK(file.read() == "mine");
  file.write("new.");
  CHECK(read(buffer, 4) == "mine");
  run(acquire, buffer);
  CHECK(read(buffer, 4) == "new.");
  clReleaseMemObject(buffer);
}

TEST_CASE_METHOD(two_devices, "A repeated hand-off does nothing") {
  const memory_file file{"old."};
  cl_mem buffer = import_buffer(file.duplicate(), 4);
  run(acquire, buffer);
  write(buffer, "mine");
  run(acquire, buffer);
  CHECK(read(buffer, 4) == "mine");
  run(release, buffer);
  file.write("new.");
  run(release, buffer);
  CHECK(file.read() == "new.");
  clReleaseMemObject(buffer);
}

TEST_CASE_METHOD(two_devices, "A refused list hands off none of its objects") {
  const memory_file file{"old."};
  const cl_mem objects[] = {import_buffer(file.duplicate(), 4), nullptr};
  run(acquire, objects[0]);
  write(objects[0], "mine");
  CHECK(release(queue, 2, objects, 0, nullptr, nullptr) == CL_INVALID_MEM_OBJECT);
  clFinish(queue);
  CHECK(file.read() == "old.");
  clReleaseMemObject(objects[0]);
}

TEST_CASE_METHOD(two_devices, "An object dropped under a pending release is freed afterwards") {
  {
    const memory_file file{"old."};
    cl_mem buffer = import_buffer(file.duplicate(), 4);
    run(acquire, buffer);
    write(buffer, "mine");
    cl_event gate = clCreateUserEvent(context, nullptr);
    cl_event done = nullptr;
    REQUIRE(release(queue, 1, &buffer, 1, &gate, &done) == CL_SUCCESS);
    clReleaseMemObject(buffer);

    SECTION("when it runs") {
      clSetUserEventStatus(gate, CL_COMPLETE);
      CHECK(clWaitForEvents(1, &done) == CL_SUCCESS);
      CHECK(file.read() == "mine");
    }
    SECTION("when its dependency fails") {
      clSetUserEventStatus(gate, -1);
      CHECK(clWaitForEvents(1, &done) == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
      CHECK(file.read() == "old.");
    }
    clReleaseEvent(done);
    clReleaseEvent(gate);
  }
  CHECK(all_files_are_let_go());
}

TEST_CASE_METHOD(two_devices, "An empty list does not wait for an out-of-order queue") {
  const cl_queue_properties order[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
                                       0};
  cl_command_queue loose = clCreateCommandQueueWithProperties(context, devices[0], order, nullptr);
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event done = nullptr;
  REQUIRE(acquire(loose, 0, nullptr, 1, &gate, nullptr) == CL_SUCCESS);
  REQUIRE(acquire(loose, 0, nullptr, 0, nullptr, &done) == CL_SUCCESS);
  CHECK(clWaitForEvents(1, &done) == CL_SUCCESS);
  clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(loose);
  clReleaseEvent(done);
  clReleaseEvent(gate);
  clReleaseCommandQueue(loose);
}

TEST_CASE_METHOD(two_devices, "Threads import, hand off and destroy at the same time") {
  std::atomic<int> right{0};
  const auto work = [&](cl_device_id device, char mark) {
    cl_command_queue own = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
    for (int round = 0; round < 50; ++round) {
      const memory_file file{"...."};
      cl_mem buffer = import_buffer(file.duplicate(), 4);
      cl_event done = nullptr;
      cl_command_type type = 0;
      acquire(own, 1, &buffer, 0, nullptr, nullptr);
      clEnqueueFillBuffer(own, buffer, &mark, 1, 0, 1, 0, nullptr, nullptr);
      release(own, 1, &buffer, 0, nullptr, &done);
      clReleaseMemObject(buffer);
      clWaitForEvents(1, &done);
      clGetEventInfo(done, CL_EVENT_COMMAND_TYPE, sizeof type, &type, nullptr);
      clReleaseEvent(done);
      right += file.read() == mark + std::string{"..."} &&
               type == CL_COMMAND_RELEASE_EXTERNAL_MEM_OBJECTS_KHR;
    }
    clReleaseCommandQueue(own);
  };
  std::thread threads[4];
  for (int i = 0; i < 4; ++i) threads[i] = std::thread{work, devices[i % 2], "abcd"[i]};
  for (std::thread& thread : threads) thread.join();
  CHECK(right == 200);
  CHECK(all_files_are_let_go());
}
