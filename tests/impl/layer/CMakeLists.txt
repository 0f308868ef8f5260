find_package(OpenCL 3.0 REQUIRED)
find_package(Threads REQUIRED)

add_executable(layer-tests
  descriptor_test.cpp
  hand_off_test.cpp
  image_test.cpp
  pass_through_test.cpp
  settings_test.cpp)
set_target_properties(layer-tests PROPERTIES UNITY_BUILD ON) # Parses Catch2 once.
target_compile_features(layer-tests PRIVATE cxx_std_17)
target_compile_definitions(layer-tests PRIVATE
  CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(layer-tests PRIVATE
  Catch2::Catch2WithMain OpenCL::OpenCL Threads::Threads)
add_dependencies(layer-tests sycl-litmus-layer)

# The layer reads its settings once, so each setting needs a process of its own.
function(add_layer_test name tags)
  add_test(NAME layer.${name} COMMAND layer-tests ${tags})
  set_tests_properties(layer.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "OPENCL_LAYERS=$<TARGET_FILE:sycl-litmus-layer>;POCL_DEVICES=cpu cpu;${ARGN}")
endfunction()

add_layer_test(usual "~[.]" SYCL_LITMUS_PERSONALITY= SYCL_LITMUS_INCAPABLE_DEVICES=)
add_layer_test(contrary [contrary] SYCL_LITMUS_PERSONALITY=contrary SYCL_LITMUS_INCAPABLE_DEVICES=)
add_layer_test(mixed-devices [mixed] SYCL_LITMUS_INCAPABLE_DEVICES=1)
add_layer_test(no-capable-device [incapable] SYCL_LITMUS_INCAPABLE_DEVICES=1,0)
add_layer_test(malformed-setting [incapable] SYCL_LITMUS_INCAPABLE_DEVICES=0,second)
set_tests_properties(layer.malformed-setting PROPERTIES
  PASS_REGULAR_EXPRESSION "holds 'second', which is not a device index.*All tests passed")
