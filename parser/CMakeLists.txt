find_package(ANTLR REQUIRED)

set(grammar "${PROJECT_SOURCE_DIR}/grammar")
set(generated "${PROJECT_BINARY_DIR}/generated/grammar")
add_custom_command(
  OUTPUT "${generated}/SqlParser.cpp" "${generated}/SqlParser.h" "${generated}/symbols.h"
  COMMAND "${ANTLR_EXECUTABLE}" -Dlanguage=Cpp -Werror -no-listener -package headwater::parser -o "${generated}"
          SqlParser.g4
  COMMAND "${CMAKE_COMMAND}" "-DINTERP=${generated}/SqlParser.interp" "-DOUTPUT=${generated}/symbols.h" -P
          Symbols.cmake
  DEPENDS "${grammar}/SqlParser.g4" "${grammar}/Symbols.cmake"
  WORKING_DIRECTORY "${grammar}"
  COMMENT "Generating the SQL parser"
  VERBATIM)

headwater_library(parser)
headwater_embed(parser dialects/*.txt)
target_sources(headwater_parser PRIVATE "${generated}/SqlParser.cpp")
set_source_files_properties("${generated}/SqlParser.cpp" PROPERTIES COMPILE_OPTIONS -w)
target_include_directories(headwater_parser SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(headwater_parser PUBLIC headwater_base PRIVATE ANTLR::runtime)
