headwater_library(engine)
target_link_libraries(headwater_engine PUBLIC headwater_lint PRIVATE TBB::tbb)
headwater_schedules_tasks(task_graph.cpp)
