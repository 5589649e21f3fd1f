find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

headwater_library(cli)
target_link_libraries(headwater_cli PUBLIC headwater_lsp PRIVATE CLI11::CLI11 Threads::Threads)
target_compile_definitions(headwater_cli PRIVATE HEADWATER_VERSION="${PROJECT_VERSION}")

add_executable(headwater main.cpp)
headwater_target(headwater)
target_link_libraries(headwater PRIVATE headwater_cli)
