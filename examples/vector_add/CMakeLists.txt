cmake_minimum_required(VERSION 3.25)
project(vector-add LANGUAGES CXX)

find_package(sycl-litmus REQUIRED)

add_executable(vector-add vector_add.cpp)
target_link_libraries(vector-add PRIVATE sycl-litmus::sycl)
