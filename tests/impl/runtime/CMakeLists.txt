add_executable(runtime-tests
  accessor_test.cpp buffer_test.cpp migration_test.cpp scheduling_test.cpp setup_test.cpp
  stream_test.cpp usm_test.cpp)
target_link_libraries(runtime-tests PRIVATE sycl-litmus::sycl Catch2::Catch2WithMain)
target_compile_options(runtime-tests PRIVATE -Wall -Wextra)

# Runs the test cases that match `filter`, with extra NAME=VALUE pairs in the environment.
function(add_runtime_test name filter)
  add_test(NAME runtime/${name} COMMAND runtime-tests ${filter})
  set_tests_properties(runtime/${name} PROPERTIES
    ENVIRONMENT "POCL_DEVICES=cpu cpu;SYCL_LITMUS_PERSONALITY=default;${ARGN}" TIMEOUT 600)
endfunction()

add_runtime_test(default "~[.]")
foreach(personality lazy shuffled in-place blocking discrete contrary serial)
  add_runtime_test(${personality} "[portable],[${personality}]" SYCL_LITMUS_PERSONALITY=${personality})
endforeach()
add_runtime_test(misspelt-personality "[misspelt]" SYCL_LITMUS_PERSONALITY=lasy)
add_runtime_test(no-driver "[no-driver]" OCL_ICD_VENDORS=${CMAKE_CURRENT_SOURCE_DIR})
add_runtime_test(no-device "[no-device]" POCL_DEVICES=none)

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/installed)
add_test(NAME runtime/install
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component runtime --prefix ${prefix})
add_test(NAME runtime/installed-example
  COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/../../../examples/vector_add
                     ${CMAKE_CURRENT_BINARY_DIR}/example
    --build-generator ${CMAKE_GENERATOR}
    --build-options -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                    "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}"
    --test-command vector-add)
set_tests_properties(runtime/install PROPERTIES FIXTURES_SETUP installed-runtime)
set_tests_properties(runtime/installed-example PROPERTIES
  FIXTURES_REQUIRED installed-runtime PASS_REGULAR_EXPRESSION ": 11 22 33 44")
