# The parser that dbt itself uses, so both accept the same files.
find_path(YAML_INCLUDE_DIR yaml.h REQUIRED)
find_library(YAML_LIBRARY NAMES libyaml.a yaml REQUIRED)

headwater_library(project)
target_include_directories(headwater_project SYSTEM PRIVATE "${YAML_INCLUDE_DIR}")
target_link_libraries(headwater_project PUBLIC headwater_base nlohmann_json::nlohmann_json
                      PRIVATE TBB::tbb "${YAML_LIBRARY}")
foreach(layer IN ITEMS jinja parser semantic lineage)
  if(TARGET headwater_${layer})
    target_link_libraries(headwater_project PUBLIC headwater_${layer})
  endif()
endforeach()

file(GLOB_RECURSE macro_files CONFIGURE_DEPENDS macros/*.sql)
if(macro_files)
  headwater_embed(project macros/*.sql macros/*.json macros/*.txt)
endif()
