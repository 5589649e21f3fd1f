find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

headwater_library(cli)
target_link_libraries(headwater_cli PUBLIC headwater_lsp PRIVATE CLI11::CLI11 Threads::Threads
                                                                    "${UTF8PROC_LIBRARY}")
target_include_directories(headwater_cli SYSTEM PRIVATE "${UTF8PROC_INCLUDE_DIR}")
target_compile_definitions(headwater_cli PRIVATE HEADWATER_VERSION="${PROJECT_VERSION}")

add_executable(headwater main.cpp)
headwater_target(headwater)
target_link_libraries(headwater PRIVATE headwater_cli)
