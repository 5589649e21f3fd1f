find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY NAMES libpcre2-8.a pcre2-8 REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

headwater_library(jinja)
target_include_directories(headwater_jinja SYSTEM PRIVATE "${PCRE2_INCLUDE_DIR}" "${UTF8PROC_INCLUDE_DIR}")
target_link_libraries(headwater_jinja PUBLIC headwater_base nlohmann_json::nlohmann_json
                                      PRIVATE "${PCRE2_LIBRARY}" "${UTF8PROC_LIBRARY}")
