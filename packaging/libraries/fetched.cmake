# Two small libraries that Debian packages and conda-forge does not. Where one is missing, its release is downloaded
# and compiled. With no network, -DFETCHCONTENT_SOURCE_DIR_NAME=FOLDER gives an unpacked copy.
include(FetchContent)

# SOURCE_SUBDIR names no folder, which keeps a library's own CMake files out of this build.
FetchContent_Declare(qcustomplot
    URL https://www.qcustomplot.com/release/2.1.1/QCustomPlot-source.tar.gz
    URL_HASH SHA256=5e2d22dec779db8f01f357cbdb25e54fbcf971adaee75eae8d7ad2444487182f
    SOURCE_SUBDIR none)
FetchContent_Declare(tinygltf
    GIT_REPOSITORY https://github.com/syoyo/tinygltf.git
    GIT_TAG cfcadfa8d14eb489d97b6324838ae100410edcc7 # v3.0.0, the last with the C++ interface that Debian has.
    SOURCE_SUBDIR none)

function(zoopraxis_compile_fetched name)
    string(TOUPPER ${name} capitals)
    message(STATUS "${name} is not installed, so it is downloaded, unless FETCHCONTENT_SOURCE_DIR_${capitals} has it")
    FetchContent_MakeAvailable(${name})
    list(TRANSFORM ARGN PREPEND ${${name}_SOURCE_DIR}/)
    add_library(${name} STATIC ${ARGN})
    target_include_directories(${name} SYSTEM PUBLIC ${${name}_SOURCE_DIR})
    target_compile_options(${name} PRIVATE -w -O1)
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# Provides the target QCustomPlotQt6::QCustomPlotQt6.
function(zoopraxis_find_qcustomplot)
    find_package(QCustomPlotQt6 QUIET GLOBAL)
    if(NOT QCustomPlotQt6_FOUND)
        zoopraxis_compile_fetched(qcustomplot qcustomplot.cpp qcustomplot.h)
        set_target_properties(qcustomplot PROPERTIES AUTOMOC ON)
        target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
        add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS qcustomplot)
    endif()
endfunction()

# Provides the target PkgConfig::TINYGLTF.
function(zoopraxis_find_tinygltf)
    pkg_check_modules(TINYGLTF QUIET IMPORTED_TARGET GLOBAL tinygltf)
    if(NOT TINYGLTF_FOUND)
        zoopraxis_compile_fetched(tinygltf tiny_gltf.cc)
        target_compile_definitions(tinygltf PUBLIC TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
        target_link_libraries(tinygltf PRIVATE nlohmann_json::nlohmann_json)
        add_library(PkgConfig::TINYGLTF ALIAS tinygltf)
    endif()
endfunction()
