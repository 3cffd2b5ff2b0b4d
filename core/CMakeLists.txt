find_package(Boost REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(ODE REQUIRED IMPORTED_TARGET GLOBAL ode)
pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET GLOBAL assimp muparser tinyxml2)
zoopraxis_find_tinygltf()
target_link_libraries(PkgConfig::FORMATS INTERFACE PkgConfig::TINYGLTF)

zoopraxis_sources(sources)
add_library(zoopraxis_core STATIC ${sources})
# The Python module links these two. With hidden symbols, position-independent code is no slower.
set_target_properties(zoopraxis_core zoopraxis_resources PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_definitions(zoopraxis_core PUBLIC ZOOPRAXIS_VERSION="${PROJECT_VERSION}")
# Eigen would otherwise split a product to suit the processor's caches, which changes how it rounds.
target_compile_definitions(zoopraxis_core PUBLIC EIGEN_NO_CPUID)
target_link_libraries(zoopraxis_core
    PUBLIC Eigen3::Eigen fmt::fmt
    PRIVATE zoopraxis_resources Boost::headers hwy::hwy nlohmann_json::nlohmann_json
        PkgConfig::FORMATS PkgConfig::ODE SQLite3::SQLite3 TBB::tbb tomlplusplus::tomlplusplus)
zoopraxis_precompile(zoopraxis_core <Eigen/Geometry> <fmt/format.h> <filesystem> <memory> <random>)

# The macros of windows.h would clash with other files' names.
set_source_files_properties(support/platform/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Highway includes this file once for each instruction set, so it must be compiled alone.
set_source_files_properties(physics/batch/batch_world.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
# Tuned for no processor in particular, GCC copies structures of vectors in 16-byte pieces, which stalls the next
# load of each. This tuning uses whole registers. It allows no further instructions, and changes no result.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mtune=sapphirerapids CAN_COPY_WHOLE_REGISTERS)
if(CAN_COPY_WHOLE_REGISTERS)
    set_source_files_properties(physics/batch/batch_world.cpp PROPERTIES COMPILE_OPTIONS -mtune=sapphirerapids)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_property(SOURCE physics/batch/batch_world.cpp PROPERTY COMPILE_OPTIONS
        # Highway's NEON asks for this in a pragma, which GCC does not apply to implicit constructors. None is used.
        -march=armv8-a+crypto
        # Its NEON vectors have an empty constructor, before which GCC would drop the zeros that {} stores.
        -flifetime-dse=1)
endif()
