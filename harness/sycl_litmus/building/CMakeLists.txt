# Builds one program for each source that the harness lists. The profile arrives as LITMUS_*.
cmake_minimum_required(VERSION 3.25)
project(sycl-litmus-cases LANGUAGES CXX)

set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${LITMUS_FOLDER}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${LITMUS_FOLDER}/lib")
# The folder can move to another machine, and a rebuilt library relinks nothing.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
list(APPEND CMAKE_BUILD_RPATH "$ORIGIN/../lib")
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

# These two tell the harness where a change would make the programs stale.
add_link_options(LINKER:--trace)
file(WRITE "${CMAKE_BINARY_DIR}/implicit-folders.txt"
  "${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES};${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}")

find_package(Threads REQUIRED)
if(LITMUS_CATCH2_SOURCE)
  add_subdirectory("${LITMUS_CATCH2_SOURCE}" catch2 EXCLUDE_FROM_ALL)
else()
  find_package(Catch2 3.4 REQUIRED)
endif()

if(LITMUS_PACKAGE)
  find_package(${LITMUS_PACKAGE} REQUIRED)
endif()
file(WRITE "${CMAKE_BINARY_DIR}/package-version.txt" "${${LITMUS_PACKAGE}_VERSION}")
if(LITMUS_SUBDIRECTORY)
  add_subdirectory("${LITMUS_SUBDIRECTORY}" implementation EXCLUDE_FROM_ALL)
endif()

add_library(runner OBJECT "${LITMUS_SUPPORT}/runner/main.cpp")
target_include_directories(runner PUBLIC "${LITMUS_SUPPORT}")
target_link_libraries(runner PUBLIC Catch2::Catch2 Threads::Threads ${CMAKE_DL_LIBS})
if(NOT LITMUS_CATCH2_SOURCE)
  # CMake leaves out folders that its compiler searches anyway, but a package may swap the compiler.
  # A shared Catch2 may also need a newer libstdc++ than that compiler's, which then lies beside it.
  get_target_property(headers Catch2::Catch2 INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM headers PREPEND -idirafter)
  set(libraries "$<TARGET_FILE_DIR:Catch2::Catch2>")
  target_compile_options(runner PUBLIC ${headers})
  target_link_options(runner PUBLIC "-L${libraries}" "-Wl,-rpath,${libraries}")
endif()

function(litmus_link name api source)
  if(api STREQUAL "opencl")
    find_package(OpenCL REQUIRED)
    target_link_libraries(${name} PRIVATE OpenCL::OpenCL)
  else()
    target_link_libraries(${name} PRIVATE ${LITMUS_TARGETS})
    if(LITMUS_FUNCTION)
      cmake_language(CALL ${LITMUS_FUNCTION} TARGET ${name} SOURCES "${source}")
    endif()
  endif()
endfunction()

function(litmus_program name api)
  set(source "${LITMUS_FOLDER}/sources/${name}.cpp")
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE runner)
  # Without the second, each check's expression is compiled once more, for the sake of warnings.
  target_compile_definitions(${name} PRIVATE
    CATCH_CONFIG_FAST_COMPILE CATCH_CONFIG_NO_USE_BUILTIN_CONSTANT_P)
  # Every error, and nothing but errors, so that one compile names all the cases at fault.
  target_compile_options(${name} PRIVATE -w
    $<$<CXX_COMPILER_ID:Clang,AppleClang,IntelLLVM>:-ferror-limit=0>)
  if(LITMUS_DEPENDS)
    add_dependencies(${name} ${LITMUS_DEPENDS})
  endif()
  litmus_link(${name} ${api} "${source}")
endfunction()

# Never built: its commands show how to compile a reproducer.
set(source "${CMAKE_BINARY_DIR}/reproducer.cpp")
file(TOUCH "${source}")
add_executable(reproducer EXCLUDE_FROM_ALL "${source}")
set_target_properties(reproducer PROPERTIES CXX_COMPILER_LAUNCHER "")
litmus_link(reproducer sycl "${source}")

include("${LITMUS_FOLDER}/sources/programs.cmake")
