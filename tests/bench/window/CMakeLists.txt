foreach(name window_bench action_bench window_soak)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE zoopraxis_ui)
    target_compile_options(${name} PRIVATE -O0) # They only wait for the libraries.
endforeach()
