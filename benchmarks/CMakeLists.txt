# Part of the main project, this measures the bundled runtime and raw OpenCL. Configured alone, with
# CMAKE_CXX_COMPILER=icpx, it measures DPC++.
cmake_minimum_required(VERSION 3.25)
project(sycl-litmus-benchmarks LANGUAGES CXX)

find_package(benchmark REQUIRED)

add_executable(sycl-benchmarks sycl_benchmarks.cpp)
target_link_libraries(sycl-benchmarks PRIVATE benchmark::benchmark_main)

if(PROJECT_IS_TOP_LEVEL)
  target_compile_options(sycl-benchmarks PRIVATE -fsycl)
  target_link_options(sycl-benchmarks PRIVATE -fsycl)
  return()
endif()

target_link_libraries(sycl-benchmarks PRIVATE sycl-litmus::sycl)
target_compile_definitions(sycl-benchmarks PRIVATE WITH_KHR_EMPTY)

find_package(OpenCL REQUIRED)
add_executable(opencl-benchmarks opencl_benchmarks.cpp)
target_link_libraries(opencl-benchmarks PRIVATE benchmark::benchmark_main OpenCL::OpenCL)
target_compile_definitions(opencl-benchmarks PRIVATE
  CL_HPP_ENABLE_EXCEPTIONS CL_HPP_TARGET_OPENCL_VERSION=200)
