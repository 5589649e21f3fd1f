find_path(UTFCPP_INCLUDE_DIR utf8/core.h PATH_SUFFIXES utf8cpp REQUIRED)

headwater_library(base)
target_include_directories(headwater_base SYSTEM PRIVATE "${UTFCPP_INCLUDE_DIR}")
