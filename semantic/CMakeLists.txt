headwater_library(semantic)
headwater_embed(semantic dialects/*.txt)
target_link_libraries(headwater_semantic PUBLIC headwater_base headwater_parser)
