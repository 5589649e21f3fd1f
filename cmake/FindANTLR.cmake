# Finds the ANTLR 4 tool (ANTLR_EXECUTABLE) and its C++ runtime (ANTLR::runtime), the static one if there is one.
find_program(ANTLR_EXECUTABLE NAMES antlr4 antlr)
find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime)
find_library(ANTLR_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime-static antlr4-runtime)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ANTLR REQUIRED_VARS ANTLR_LIBRARY ANTLR_INCLUDE_DIR ANTLR_EXECUTABLE)

if(ANTLR_FOUND AND NOT TARGET ANTLR::runtime)
  find_package(Threads REQUIRED)
  add_library(ANTLR::runtime UNKNOWN IMPORTED)
  set_target_properties(
    ANTLR::runtime
    PROPERTIES IMPORTED_LOCATION "${ANTLR_LIBRARY}"
               INTERFACE_INCLUDE_DIRECTORIES "${ANTLR_INCLUDE_DIR}"
               INTERFACE_COMPILE_DEFINITIONS ANTLR4CPP_STATIC
               INTERFACE_LINK_LIBRARIES Threads::Threads)
endif()
