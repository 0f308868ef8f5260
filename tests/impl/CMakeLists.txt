find_package(Catch2 3 REQUIRED)
include(Catch)

add_subdirectory(runtime)
add_subdirectory(layer)
