find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY NAMES libpcre2-8.a pcre2-8 REQUIRED)

headwater_library(semantic)
headwater_embed(semantic dialects/*.txt)
target_include_directories(headwater_semantic SYSTEM PRIVATE "${PCRE2_INCLUDE_DIR}")
target_link_libraries(headwater_semantic PUBLIC headwater_base headwater_parser
                                         PRIVATE nlohmann_json::nlohmann_json "${PCRE2_LIBRARY}")
