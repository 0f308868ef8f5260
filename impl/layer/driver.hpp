// The OpenCL driver below the layer, and the conventions of its C interface.
#pragma once

#include <CL/cl_icd.h>

#include <cstring>
#include <new>
#include <vector>

namespace layer {

inline const cl_icd_dispatch* driver = nullptr;

// Carries an error code up to the entry point.
struct refusal {
  cl_int code;
};

inline void require(bool condition, cl_int otherwise) {
  if (!condition) throw refusal{otherwise};
}

inline void check(cl_int code) { require(code == CL_SUCCESS, code); }

// Runs the body of an entry point: no exception may cross into C.
template <typename Body>
cl_int error_code_of(Body body) {
  try {
    body();
    return CL_SUCCESS;
  } catch (const refusal& refused) {
    return refused.code;
  } catch (const std::bad_alloc&) {
    return CL_OUT_OF_HOST_MEMORY;
  }
}

// Holds one reference to an OpenCL object.
template <typename Handle, auto Release>
class owned {
 public:
  explicit owned(Handle handle = nullptr) : handle_{handle} {}
  owned(const owned&) = delete;
  owned& operator=(const owned&) = delete;
  ~owned() { reset(nullptr); }

  Handle get() const { return handle_; }

  void reset(Handle handle) {
    if (handle_) (driver->*Release)(handle_);
    handle_ = handle;
  }

  Handle give_away() {
    Handle handle = handle_;
    handle_ = nullptr;
    return handle;
  }

 private:
  Handle handle_;
};

using owned_event = owned<cl_event, &cl_icd_dispatch::clReleaseEvent>;
using owned_memory = owned<cl_mem, &cl_icd_dispatch::clReleaseMemObject>;

// NOLINTBEGIN(bugprone-sizeof-expression,bugprone-multi-level-implicit-pointer-conversion)
// Many results are handles, which are pointers.
template <typename T, typename Query, typename Handle>
T info(Query query, Handle handle, cl_uint name) {
  T value{};
  check(query(handle, name, sizeof(T), &value, nullptr));
  return value;
}

template <typename T, typename Query, typename Handle>
std::vector<T> info_list(Query query, Handle handle, cl_uint name) {
  size_t bytes = 0;
  check(query(handle, name, 0, nullptr, &bytes));
  std::vector<T> values(bytes / sizeof(T));
  if (bytes != 0) check(query(handle, name, bytes, values.data(), nullptr));
  return values;
}
// NOLINTEND(bugprone-sizeof-expression,bugprone-multi-level-implicit-pointer-conversion)

// The last three parameters of every clGet*Info function.
struct reply {
  size_t capacity;
  void* destination;
  size_t* size;

  void send(const void* value, size_t bytes) const {
    if (destination) {
      require(capacity >= bytes, CL_INVALID_VALUE);
      if (bytes != 0) std::memcpy(destination, value, bytes);
    }
    if (size) *size = bytes;
  }

  template <typename T>
  void send(const std::vector<T>& values) const {
    send(values.data(), values.size() * sizeof(T));
  }
};

template <typename T>
bool contains(const std::vector<T>& values, T wanted) {
  for (T value : values) {
    if (value == wanted) return true;
  }
  return false;
}

}  // namespace layer
