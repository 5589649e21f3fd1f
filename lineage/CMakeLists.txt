headwater_library(lineage)
target_link_libraries(headwater_lineage PUBLIC headwater_semantic)
set_source_files_properties(export/openlineage.cpp PROPERTIES COMPILE_DEFINITIONS
                                                              HEADWATER_VERSION="${PROJECT_VERSION}")
headwater_embed(lineage page/*.html page/*.css page/*.js)
