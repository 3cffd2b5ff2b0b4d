add_executable(window_bench window_bench.cpp)
target_link_libraries(window_bench PRIVATE zoopraxis_ui)
target_compile_definitions(window_bench PRIVATE PROGRAM="$<TARGET_FILE:zoopraxis>")
add_dependencies(window_bench zoopraxis)
