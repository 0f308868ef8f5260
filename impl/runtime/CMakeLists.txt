find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

add_library(sycl-litmus-sycl SHARED
  src/access_log.cpp
  src/accessor_core.cpp
  src/async_errors.cpp
  src/background.cpp
  src/backlog.cpp
  src/buffer_core.cpp
  src/buffer_state.cpp
  src/capabilities.cpp
  src/context.cpp
  src/device.cpp
  src/event.cpp
  src/exception.cpp
  src/execution.cpp
  src/graph.cpp
  src/handler.cpp
  src/interoperability.cpp
  src/memory_operations.cpp
  src/migration.cpp
  src/opencl.cpp
  src/personality.cpp
  src/platform.cpp
  src/profiling.cpp
  src/property_list.cpp
  src/queue.cpp
  src/replicas.cpp
  src/storage.cpp
  src/stream.cpp
  src/sub_devices.cpp
  src/submission.cpp
  src/usm.cpp
  src/work_group.cpp)
add_library(sycl-litmus::sycl ALIAS sycl-litmus-sycl)

include(GNUInstallDirs)
target_include_directories(sycl-litmus-sycl PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/sycl-litmus>)
target_compile_features(sycl-litmus-sycl PUBLIC cxx_std_17)
target_compile_options(sycl-litmus-sycl PRIVATE -Wall -Wextra -fno-semantic-interposition)
target_compile_definitions(sycl-litmus-sycl PRIVATE
  CL_HPP_TARGET_OPENCL_VERSION=200 CL_HPP_MINIMUM_OPENCL_VERSION=200)
target_link_libraries(sycl-litmus-sycl PRIVATE OpenCL::OpenCL Threads::Threads)
set_target_properties(sycl-litmus-sycl PROPERTIES
  EXPORT_NAME sycl
  CXX_STANDARD 17
  INSTALL_RPATH_USE_LINK_PATH ON)

# As one unit and optimised, the library builds in a third of the time that its files take one by
# one. Pass -DCMAKE_UNITY_BUILD=OFF to rebuild single files, or for clang-tidy.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(sycl-litmus-sycl PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_source_files_properties(src/opencl.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_options(sycl-litmus-sycl PRIVATE $<$<CONFIG:>:-O2>)
endif()

# The library has no public dependency, so its exported target is the whole package.
install(TARGETS sycl-litmus-sycl EXPORT sycl-litmus COMPONENT runtime)
install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sycl-litmus COMPONENT runtime)
install(EXPORT sycl-litmus
  NAMESPACE sycl-litmus::
  FILE sycl-litmus-config.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/sycl-litmus
  COMPONENT runtime)
