# Reading headers is half of the time that a file takes to compile, so targets share three precompiled sets of them.
# Each set holds the one before it.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
function(headwater_headers name)
  set(target headwater_${name}_headers)
  add_library(${target} OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE nlohmann_json::nlohmann_json)
  # The result holds this folder's path, so no other checkout can use it. ccache hashes the .sum file in its place,
  # and the text of each header in the set, which the compiler lists among a file's dependencies.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx.pch.sum" CONTENT "${name}")
  target_precompile_headers(${target} PRIVATE ${ARGN})
endfunction()

set(headers <algorithm> <array> <charconv> <chrono> <expected> <filesystem> <format> <functional> <map> <memory> <mutex>
            <optional> <ranges> <set> <span> <sstream> <string> <unordered_map> <unordered_set> <variant> <vector>
            <nlohmann/json.hpp>)
headwater_headers(library ${headers})
# In angle brackets, ours too are included without the checkout's path.
list(APPEND headers <base/format.h> <base/text.h> <parser/ast_statement.h> <parser/syntax.h> <semantic/bind.h>)
headwater_headers(sql ${headers})
list(APPEND headers <base/lexeme.h> <base/spelling.h> <engine/front_end.h> <engine/snapshot.h> <engine/view.h>
                    <jinja/template.h> <cmake/common_templates.h>)
headwater_headers(engine ${headers})

# Most of what is left is spent on the same templates in each file, so a folder's files are compiled in batches (a
# unity build). A name that is private to a file must therefore be unique in its folder.
function(headwater_batch_sources target)
  set(files_in_a_batch 24)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HEADWATER_UNITY} UNITY_BUILD_MODE GROUP
                                             UNITY_BUILD_RELOCATABLE ON)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(MAKE_C_IDENTIFIER "${folder}" folder)
    list(LENGTH seen_in_${folder} place)
    list(APPEND seen_in_${folder} "${source}")
    math(EXPR batch "${place} / ${files_in_a_batch}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder}_${batch})
  endforeach()
endfunction()

# Gives a target of ours the include root and the warnings.
function(headwater_target target)
  headwater_batch_sources(${target})
  if(target MATCHES "^(headwater_|fuzz_)?(base|jinja|parser)")
    target_precompile_headers(${target} REUSE_FROM headwater_library_headers)
  elseif(target MATCHES "^(headwater_)?(semantic|analysis|lineage)")
    target_precompile_headers(${target} REUSE_FROM headwater_sql_headers)
  else()
    target_precompile_headers(${target} REUSE_FROM headwater_engine_headers)
  endif()
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                             $<$<BOOL:${HEADWATER_WERROR}>:-Werror>)
  endif()
endfunction()

# Makes the library `headwater_<layer>` from every .cpp file below the current folder, except a main.cpp.
function(headwater_library layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(headwater_${layer} STATIC ${sources})
  headwater_target(headwater_${layer})
endfunction()

# Compiles the text files that match the patterns into the layer, and defines
#   std::span<const EmbeddedFile> headwater::<layer>::embedded_files()
# with their paths relative to the current folder, in order. The layer declares that function itself.
function(headwater_embed layer)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DLAYER=${layer}" "-DFILES=${files}" "-DOUTPUT=${output}" -P "${script}"
    DEPENDS ${files} "${script}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    VERBATIM)
  target_sources(headwater_${layer} PRIVATE "${output}")
endfunction()

# For a source file that hands tasks to oneTBB. The thread sanitizer cannot see into that library, so it would take each
# hand-over for a race. In this file it follows only the atomics, by which `ForkJoin` shows it the order.
function(headwater_schedules_tasks source)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -fno-sanitize-thread-memory-access)
  endif()
endfunction()

# Gives a layer the rules in the .cpp files of the folders. Nothing refers to a rule's file, so the linker would leave
# it in the layer's archive. These objects go straight into each program that links the layer.
function(headwater_rules layer)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  get_target_property(others headwater_${layer} SOURCES)
  list(REMOVE_ITEM others ${sources})
  set_target_properties(headwater_${layer} PROPERTIES SOURCES "${others}")
  add_library(headwater_${layer}_rules OBJECT ${sources})
  headwater_target(headwater_${layer}_rules)
  get_target_property(libraries headwater_${layer} LINK_LIBRARIES)
  target_link_libraries(headwater_${layer}_rules PRIVATE ${libraries})
  add_dependencies(headwater_${layer} headwater_${layer}_rules)
  target_link_libraries(headwater_${layer} INTERFACE "$<TARGET_OBJECTS:headwater_${layer}_rules>")
endfunction()
