find_package(doctest REQUIRED)

add_library(headwater_test_main OBJECT support/main.cpp)
target_link_libraries(headwater_test_main PUBLIC doctest::doctest)

# One program a layer, from the folder of the same name, so that a layer's tests need only what it needs.
foreach(layer IN LISTS HEADWATER_LAYERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  if(sources)
    add_executable(${layer}_tests ${sources})
    headwater_target(${layer}_tests)
    target_link_libraries(${layer}_tests PRIVATE headwater_${layer} headwater_test_main nlohmann_json::nlohmann_json)
    add_test(NAME ${layer} COMMAND ${layer}_tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endif()
endforeach()

add_subdirectory(fuzz)
