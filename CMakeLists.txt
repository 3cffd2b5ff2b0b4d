cmake_minimum_required(VERSION 4.4)
project(Zoopraxis VERSION 0.1.0 LANGUAGES CXX)

# Debian's compilers for Windows and Arm are GCC 12, so the source keeps to the part of C++23 that it has.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 AND NOT CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Zoopraxis needs GCC 16, and this is ${CMAKE_CXX_COMPILER_VERSION}. See docs/install.md.")
endif()

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(WIN32)
    enable_language(RC)
endif()
option(BUILD_TESTING "Build the tests" ON)
option(CMAKE_UNITY_BUILD "Compile files in groups, which makes a whole build three times faster" ON)
option(ZOOPRAXIS_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(ZOOPRAXIS_PYTHON_ONLY "Build the Python module alone, which needs no Qt or OpenGL" OFF)

if(DEFINED ENV{CONDA_PREFIX} AND EXISTS "$ENV{CONDA_PREFIX}/include/ode")
    set(ZOOPRAXIS_IN_CONDA ON) # The environment of packaging/environment.yml is active.
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # There are none, and CMake does not group files that it scans.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)

# A seed must give the same result on every processor, so only the source may fuse a multiply and an add.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)
# It takes every lookup that is given a literal name, such as findSetting("seed", …), for a dangling reference.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-reference>)
include_directories(${PROJECT_SOURCE_DIR})

# What a program needs from its system, beyond its libraries.
function(zoopraxis_program target)
    if(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/program.rc)
        target_link_options(${target} PRIVATE LINKER:--stack,8388608) # Bytes, as on Linux.
    endif()
endfunction()

# Debian's own libstdc++ is older than the compiler's, so what is installed carries the newer one inside it.
function(zoopraxis_carry_runtime target)
    if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT ZOOPRAXIS_IN_CONDA)
        target_link_options(${target} PRIVATE -static-libstdc++)
    endif()
endfunction()

include(packaging/libraries/fetched.cmake)

# The sources below the calling folder. Each layer is one target, which links only to the layer under it.
function(zoopraxis_sources variable)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS *.cpp *.h)
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Precompiled headers speed up editing. A unity build already parses each header only a few times.
function(zoopraxis_precompile target)
    if(NOT CMAKE_UNITY_BUILD)
        target_precompile_headers(${target} PRIVATE ${ARGN})
    endif()
endfunction()

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(app/python)
if(ZOOPRAXIS_PYTHON_ONLY)
    return()
endif()
find_package(Qt6 REQUIRED COMPONENTS Concurrent PrintSupport Svg Test Widgets)
add_subdirectory(render)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
