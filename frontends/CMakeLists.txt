find_path(QUICKJS_INCLUDE_DIR quickjs/quickjs.h REQUIRED)
find_library(QUICKJS_LIBRARY libquickjs.a PATH_SUFFIXES quickjs REQUIRED)

headwater_library(frontends)
target_include_directories(headwater_frontends SYSTEM PRIVATE "${QUICKJS_INCLUDE_DIR}")
headwater_embed(frontends */macros/*.sql */macros/*.json */macros/*.txt */shape/*.txt */api/*.js)
target_link_libraries(headwater_frontends PUBLIC headwater_ide PRIVATE "${QUICKJS_LIBRARY}")
headwater_rules(frontends */rules)

# Each folder that has a front_end.h is a kind of project, so a new one needs no edit outside of its folder.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */front_end.h)
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH kind)
  string(APPEND KIND_INCLUDES "#include \"frontends/${header}\"\n")
  string(APPEND KIND_REGISTRATIONS "${kind}::registration(), ")
endforeach()
configure_file(kinds.cpp.in kinds.cpp @ONLY)
target_sources(headwater_frontends PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/kinds.cpp")
