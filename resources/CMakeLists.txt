# Compiles the shipped files into the program, so that it runs from anywhere. See core/support/shipped.h.
file(GLOB shipped CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/morphologies/*.toml bodies/*.toml examples/*.zoorun lessons/*.toml
    studies/*.toml studies/*/*.csv studies/*/plan.toml studies/*/bodies/*.toml shaders/* icons/*)
list(SORT shipped COMPARE NATURAL)
list(TRANSFORM shipped PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE shipped_paths)
add_custom_command(OUTPUT shipped_files.cpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${shipped}" -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=shipped_files.cpp
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${shipped_paths} embed.cmake
    VERBATIM)
add_library(zoopraxis_resources STATIC shipped_files.cpp)
set_target_properties(zoopraxis_resources PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
