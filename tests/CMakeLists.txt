find_package(doctest REQUIRED)

add_library(headwater_test_main OBJECT support/main.cpp)
target_link_libraries(headwater_test_main PUBLIC doctest::doctest)
# It would name each test after its line, which the files of one batch may share.
target_compile_definitions(headwater_test_main PUBLIC DOCTEST_COUNTER=__COUNTER__)

function(headwater_tests folder layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(sources)
    add_executable(${folder}_tests ${sources})
    headwater_target(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE headwater_${layer} headwater_test_main nlohmann_json::nlohmann_json)
    add_test(NAME ${folder} COMMAND ${folder}_tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endif()
endfunction()

# One program a layer, from the folder of the same name, so that a layer's tests need only what it needs.
foreach(layer IN LISTS HEADWATER_LAYERS)
  # It takes a front end to give the engine a project.
  string(REGEX REPLACE "^(engine|ide)$" "frontends" library ${layer})
  headwater_tests(${layer} ${library})
endforeach()
# Apart, because it replaces the allocator.
headwater_tests(failure frontends)

add_subdirectory(fuzz)
