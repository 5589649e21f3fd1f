find_package(yaml-cpp REQUIRED)

headwater_library(project)
target_link_libraries(headwater_project PUBLIC headwater_base nlohmann_json::nlohmann_json
                      PRIVATE TBB::tbb yaml-cpp::yaml-cpp)
foreach(layer IN ITEMS jinja parser semantic lineage)
  if(TARGET headwater_${layer})
    target_link_libraries(headwater_project PUBLIC headwater_${layer})
  endif()
endforeach()

file(GLOB_RECURSE macro_files CONFIGURE_DEPENDS macros/*.sql)
if(macro_files)
  headwater_embed(project macros/*.sql macros/*.json macros/*.txt)
endif()
