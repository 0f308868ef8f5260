// Hand-offs as set-up, and the commands that read and write an acquired object.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <litmus/control.hpp>
#include <litmus/opencl/rig.hpp>

namespace litmus::opencl {

using object_list = std::vector<cl_mem>;

using event_list = std::vector<cl_event>;

// The array that goes with a count: null for none.
template <typename T>
const T* array_of(const std::vector<T>& list) {
  return list.empty() ? nullptr : list.data();
}

inline litmus::evidence gives(cl_int code, cl_int wanted) {
  return {code == wanted, "the call returns " + named(wanted), "it returned " + named(code)};
}

inline litmus::evidence succeeds(cl_int code) { return gives(code, CL_SUCCESS); }

inline cl_int status_of(cl_event event) {
  cl_int status = CL_QUEUED;
  REQUIRE(succeeds(
      clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr)));
  return status;
}

// A valid hand-off that is not the subject of the case. It has finished when this returns.
inline void complete(const hand_off& command, cl_command_queue queue, const object_list& objects) {
  litmus::control([&] {
    set_up(command(queue, objects.size(), array_of(objects), 0, nullptr, nullptr),
           objects.empty() ? "a hand-off of no objects" : "a valid hand-off");
    set_up(clFinish(queue), "finishing a valid hand-off");
  });
}

// The control for a hand-off: shows that a plain acquire and release of these objects work, and
// leaves them so that `command` is the one that is due.
inline void make_due(const hand_off& command, rig& cl, cl_command_queue queue,
                     const object_list& objects) {
  complete(cl.acquire, queue, objects);
  complete(cl.release, queue, objects);
  if (&command == &cl.release) complete(cl.acquire, queue, objects);
}

// Copies all of an object; one of the two may be an image. Does not wait.
inline cl_event enqueue_copy(rig& cl, cl_command_queue queue, cl_mem from, cl_mem to,
                             const event_list& after = {}) {
  const size_t origin[3] = {};
  const shape& source = cl.shape_of(from);
  const shape& target = cl.shape_of(to);
  cl_event& done = cl.new_event();
  INFO("copying to or from an acquired object");
  if (!source.is_buffer()) {
    REQUIRE(succeeds(clEnqueueCopyImageToBuffer(queue, from, to, origin, source.region().data(), 0,
                                                after.size(), array_of(after), &done)));
  } else if (!target.is_buffer()) {
    REQUIRE(succeeds(clEnqueueCopyBufferToImage(queue, from, to, 0, origin, target.region().data(),
                                                after.size(), array_of(after), &done)));
  } else {
    REQUIRE(succeeds(clEnqueueCopyBuffer(queue, from, to, 0, 0, source.size(), after.size(),
                                         array_of(after), &done)));
  }
  return done;
}

// Like enqueue_copy, for buffers, but by a kernel.
inline cl_event enqueue_kernel_copy(rig& cl, cl_command_queue queue, cl_mem from, cl_mem to,
                                    const event_list& after = {}) {
  auto device = query_value<cl_device_id>(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
  if (!query_value<cl_bool>(clGetDeviceInfo, device, CL_DEVICE_COMPILER_AVAILABLE)) {
    litmus::unsupported("the OpenCL device has no compiler");
  }
  const char* source =
      "kernel void copy(global const uchar* from, global uchar* to) {"
      "  to[get_global_id(0)] = from[get_global_id(0)];"
      "}";
  cl_program program = clCreateProgramWithSource(cl.context, 1, &source, nullptr, nullptr);
  set_up(clBuildProgram(program, 1, &device, "", nullptr, nullptr), "building a kernel");
  cl_kernel kernel = clCreateKernel(program, "copy", nullptr);
  const cl_mem arguments[] = {from, to};
  for (const cl_uint at : {0, 1}) {
    const void* argument = static_cast<const void*>(&arguments[at]);
    REQUIRE(succeeds(clSetKernelArg(kernel, at, sizeof(cl_mem), argument)));
  }
  const size_t size = cl.shape_of(from).size();
  cl_event& done = cl.new_event();
  REQUIRE(succeeds(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &size, nullptr, after.size(),
                                          array_of(after), &done)));
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  return done;
}

// The ways in which a command can reach an object. The last three are for buffers; fills only
// write.
enum class via { host_transfer, copy, kernel, map, fills };

inline auto device_copy(via way) { return way == via::kernel ? enqueue_kernel_copy : enqueue_copy; }

// Runs `use` on the mapped buffer, then unmaps it and waits.
template <typename Use>
void with_mapping(rig& cl, cl_command_queue queue, cl_mem object, cl_map_flags flags,
                  const event_list& after, const Use& use) {
  cl_int code = CL_SUCCESS;
  void* mapping = clEnqueueMapBuffer(queue, object, CL_TRUE, flags, 0, cl.shape_of(object).size(),
                                     after.size(), array_of(after), nullptr, &code);
  REQUIRE(succeeds(code));
  use(static_cast<unsigned char*>(mapping));
  REQUIRE(succeeds(clEnqueueUnmapMemObject(queue, object, mapping, 0, nullptr, nullptr)));
  REQUIRE(succeeds(clFinish(queue)));
}

// The contents of an object, as a command sees them.
inline bytes read_object(rig& cl, cl_command_queue queue, cl_mem object,
                         const event_list& after = {}, via way = via::host_transfer) {
  const size_t origin[3] = {};
  const shape& form = cl.shape_of(object);
  bytes seen(form.size());
  cl.flush();
  INFO("reading an acquired object");
  if (way == via::copy || way == via::kernel) {
    cl_mem copy = cl.ordinary_buffer(seen);
    return read_object(cl, queue, copy, {device_copy(way)(cl, queue, object, copy, after)});
  }
  if (way == via::map) {
    with_mapping(cl, queue, object, CL_MAP_READ, after,
                 [&](const unsigned char* at) { std::copy_n(at, seen.size(), seen.data()); });
  } else if (form.is_buffer()) {
    REQUIRE(succeeds(clEnqueueReadBuffer(queue, object, CL_TRUE, 0, seen.size(), seen.data(),
                                         after.size(), array_of(after), nullptr)));
  } else {
    REQUIRE(succeeds(clEnqueueReadImage(queue, object, CL_TRUE, origin, form.region().data(), 0, 0,
                                        seen.data(), after.size(), array_of(after), nullptr)));
  }
  return seen;
}

// Overwrites an object with a fresh pattern, which it returns once the command has finished.
inline bytes write_object(rig& cl, cl_command_queue queue, cl_mem object,
                          const event_list& after = {}, via way = via::host_transfer) {
  const size_t origin[3] = {};
  const shape& form = cl.shape_of(object);
  bytes data = fresh_pattern(form.size());
  cl.flush();
  INFO("writing an acquired object");
  if (way == via::copy || way == via::kernel) {
    device_copy(way)(cl, queue, cl.ordinary_buffer(data), object, after);
  } else if (way == via::fills) {
    const size_t half = data.size() / 2;
    for (const size_t offset : {half, size_t{0}}) {
      std::fill_n(&data[offset + 1], half - 1, data[offset]);
      REQUIRE(succeeds(clEnqueueFillBuffer(queue, object, &data[offset], 1, offset, half,
                                           after.size(), array_of(after), nullptr)));
    }
  } else if (way == via::map) {
    with_mapping(cl, queue, object, CL_MAP_WRITE, after,
                 [&](unsigned char* at) { std::copy(data.begin(), data.end(), at); });
  } else if (form.is_buffer()) {
    REQUIRE(succeeds(clEnqueueWriteBuffer(queue, object, CL_TRUE, 0, data.size(), data.data(),
                                          after.size(), array_of(after), nullptr)));
  } else {
    REQUIRE(succeeds(clEnqueueWriteImage(queue, object, CL_TRUE, origin, form.region().data(), 0, 0,
                                         data.data(), after.size(), array_of(after), nullptr)));
  }
  REQUIRE(succeeds(clFinish(queue)));
  return data;
}

// The control for a case that judges by data: on one queue, it crosses in both directions, twice.
inline void control_round_trip(rig& cl, const std::vector<outside*>& sources,
                               const object_list& objects) {
  const auto expect = [](const bytes& seen, const bytes& written) {
    if (seen != written) litmus::blocked("data does not make a plain round trip");
  };
  std::vector<bytes> written(objects.size());
  for (int cycle = 0; cycle < 2; ++cycle) {
    for (size_t at = 0; at < objects.size(); ++at) written[at] = sources[at]->write_fresh();
    complete(cl.acquire, cl.queue, objects);
    litmus::control([&] {
      for (size_t at = 0; at < objects.size(); ++at) {
        expect(read_object(cl, cl.queue, objects[at]), written[at]);
        written[at] = write_object(cl, cl.queue, objects[at]);
      }
    });
    complete(cl.release, cl.queue, objects);
    for (size_t at = 0; at < objects.size(); ++at) expect(sources[at]->read(), written[at]);
  }
}

}  // namespace litmus::opencl
