cmake_minimum_required(VERSION 3.25)
project(sycl-litmus VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(CTest)

add_subdirectory(impl)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

option(SYCL_LITMUS_BENCHMARKS "Build the runtime's benchmarks" OFF)
if(SYCL_LITMUS_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
