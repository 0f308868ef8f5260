add_subdirectory(impl)

# The harness builds the cases itself, so that one compile error costs one verdict.
find_package(Python 3.11 REQUIRED)
add_test(NAME conformance
  COMMAND Python::Interpreter -m sycl_litmus run --build-dir "${PROJECT_BINARY_DIR}"
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}")
set_tests_properties(conformance PROPERTIES
  ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/harness:${PROJECT_SOURCE_DIR}/generators")

option(SYCL_LITMUS_LINT_TARGETS "Give clang-tidy the code that only the harness compiles" OFF)
if(SYCL_LITMUS_LINT_TARGETS)
  file(GLOB_RECURSE headers support/litmus/*.hpp)
  list(FILTER headers EXCLUDE REGEX "/litmus/(gates|explore)/")
  file(GLOB gates support/litmus/gates/*.hpp)
  file(GLOB standalone ../harness/sycl_litmus/repro/*.hpp)
  file(GLOB programs support/*/*.cpp ../examples/*/*.cpp)
  set(units)
  foreach(group IN ITEMS "${headers}" ${gates} "${standalone}")
    list(TRANSFORM group REPLACE ".+" "#include \"\\0\"")
    list(JOIN group "\n" text)
    list(LENGTH units number)
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/headers${number}.cpp" "${text}\n")
    list(APPEND units "${CMAKE_CURRENT_BINARY_DIR}/headers${number}.cpp")
  endforeach()
  add_library(lint-only OBJECT EXCLUDE_FROM_ALL ${units} ${programs})
  set_target_properties(lint-only PROPERTIES UNITY_BUILD OFF)
  target_include_directories(lint-only PRIVATE support)
  target_link_libraries(lint-only PRIVATE sycl-litmus::sycl)
endif()
