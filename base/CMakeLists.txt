find_path(UTFCPP_INCLUDE_DIR utf8/core.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

headwater_library(base)
target_include_directories(headwater_base SYSTEM PRIVATE "${UTFCPP_INCLUDE_DIR}" "${XXHASH_INCLUDE_DIR}"
                                                         "${UTF8PROC_INCLUDE_DIR}")
target_link_libraries(headwater_base PRIVATE "${UTF8PROC_LIBRARY}")
