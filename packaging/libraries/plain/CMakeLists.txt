# Builds a library that has no suitable CMake file: NAME, from the SOURCES and HEADERS in FOLDER.
cmake_minimum_required(VERSION 4.4)
project(${NAME} LANGUAGES C CXX)

list(TRANSFORM SOURCES PREPEND ${FOLDER}/)
list(TRANSFORM HEADERS PREPEND ${FOLDER}/)
add_library(${NAME} ${SOURCES})
target_include_directories(${NAME} PRIVATE ${CMAKE_INSTALL_PREFIX}/include ${CMAKE_INSTALL_PREFIX}/include/stb)
target_link_directories(${NAME} PRIVATE ${CMAKE_INSTALL_PREFIX}/lib)
target_link_libraries(${NAME} PRIVATE ${NEEDS})
file(WRITE ${PROJECT_BINARY_DIR}/${NAME}.pc "Name: ${NAME}\nDescription:\nVersion:
Cflags: -I${CMAKE_INSTALL_PREFIX}/include\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -l${NAME}\n")

install(TARGETS ${NAME})
install(FILES ${HEADERS} TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/${NAME}.pc DESTINATION lib/pkgconfig)
