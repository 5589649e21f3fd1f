find_package(yaml-cpp REQUIRED)

headwater_library(project)
headwater_embed(project *.json)
target_link_libraries(headwater_project PUBLIC headwater_jinja headwater_lineage nlohmann_json::nlohmann_json
                                        PRIVATE TBB::tbb yaml-cpp::yaml-cpp)
headwater_schedules_tasks(parallel.cpp)
