cmake_minimum_required(VERSION 3.25)
project(headwater VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON) # Or a generated file would wait for the layers below it.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")

option(HEADWATER_WERROR "Treat compiler warnings as errors" OFF)
option(HEADWATER_TESTS "Build the tests and benchmarks" ON)
option(HEADWATER_UNITY "Compile the files of a folder in batches" ON)
option(HEADWATER_PROFILE "Optimise by cmake/profile.tar.xz, which only Clang can read" OFF)
option(HEADWATER_MIMALLOC "Allocate with mimalloc in the program" OFF)

find_package(nlohmann_json 3.11 REQUIRED)
find_package(TBB REQUIRED)

if(APPLE)
  # The program brings the toolchain's libc++ along, so it may use what the system's own is too old to have.
  add_compile_definitions(_LIBCPP_DISABLE_AVAILABILITY)
endif()

include(Profile)
include(HeadwaterLibrary)
include(Mimalloc)

# Data flows down this list, and includes only point up it.
set(HEADWATER_LAYERS base jinja parser semantic analysis lineage project lint engine ide frontends lsp cli)
foreach(layer IN LISTS HEADWATER_LAYERS)
  add_subdirectory(${layer})
endforeach()

if(HEADWATER_MIMALLOC)
  headwater_use_mimalloc(headwater)
endif()
include(Install)

if(HEADWATER_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
