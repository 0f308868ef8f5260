include(GNUInstallDirs)
# For the headers only: a layer calls through the loader's dispatch table.
find_package(OpenCL 3.0 REQUIRED)
find_package(Threads REQUIRED)

add_library(sycl-litmus-layer MODULE
  capabilities.cpp
  events.cpp
  hand_off.cpp
  import.cpp
  imported_object.cpp
  layer.cpp
  payload.cpp
  properties.cpp
  settings.cpp
  transfer.cpp)
target_compile_features(sycl-litmus-layer PRIVATE cxx_std_17)
target_compile_definitions(sycl-litmus-layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_compile_options(sycl-litmus-layer PRIVATE -Wall -Wextra)
target_include_directories(sycl-litmus-layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(sycl-litmus-layer PRIVATE Threads::Threads)
# The driver keeps callbacks into the layer, so it must outlast a loader that unloads it.
target_link_options(sycl-litmus-layer PRIVATE LINKER:-z,nodelete)
set_target_properties(sycl-litmus-layer PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

install(TARGETS sycl-litmus-layer LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
