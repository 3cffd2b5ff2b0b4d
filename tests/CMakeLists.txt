find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)

add_library(test_support OBJECT support/test_main.cpp support/fixtures.cpp)
target_link_libraries(test_support PUBLIC zoopraxis_core Qt6::Test)
target_compile_definitions(test_support PUBLIC PROGRAM="$<TARGET_FILE:zoopraxis>" SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program for a folder's tests, and one CTest entry for each NAME_test.cpp in it.
function(zoopraxis_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "LIBRARIES;LAUNCHER")
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${folder}_tests ${sources})
    zoopraxis_program(${folder}_tests)
    set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON TEST_LAUNCHER "${ARG_LAUNCHER}")
    target_link_libraries(${folder}_tests PRIVATE test_support ${ARG_LIBRARIES})
    target_compile_options(${folder}_tests PRIVATE -O1) # They compile faster, and the work is in the libraries.
    zoopraxis_precompile(${folder}_tests <Eigen/Geometry> <fmt/format.h> <QTest>)
    foreach(source IN LISTS sources)
        if(source MATCHES "/([a-z_]+)_test\\.cpp$")
            add_test(NAME ${folder}/${CMAKE_MATCH_1} COMMAND ${folder}_tests ${CMAKE_MATCH_1})
        endif()
    endforeach()
endfunction()

# Only on Linux can the tests do without the user's desktop.
if(LINUX)
    set(without_display env -u DISPLAY QT_QPA_PLATFORM=offscreen)
    set(on_own_display env QT_QPA_PLATFORM=xcb xvfb-run -a -s "-screen 0 1280x720x24")
endif()
zoopraxis_tests(core LIBRARIES PkgConfig::ODE TBB::tbb)
target_compile_definitions(core_tests PRIVATE QT_NO_EMIT) # oneTBB has a function of that name.
zoopraxis_tests(app LIBRARIES zoopraxis_ui PkgConfig::FORMATS LAUNCHER ${without_display})
zoopraxis_tests(ui LIBRARIES zoopraxis_ui LAUNCHER ${on_own_display})

if(TARGET zoopraxis_python)
    add_test(NAME python/module COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/python/test_module.py)
    set_tests_properties(python/module PROPERTIES
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;ZOOPRAXIS=$<TARGET_FILE:zoopraxis>")
endif()

if(ZOOPRAXIS_BENCHMARKS)
    add_subdirectory(bench)
    add_subdirectory(bench/window)
endif()
