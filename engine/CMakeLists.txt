headwater_library(engine)
target_link_libraries(headwater_engine PUBLIC headwater_project PRIVATE TBB::tbb)
