find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

zoopraxis_sources(sources)
list(FILTER sources EXCLUDE REGEX "/app/python/[^/]*$")
add_executable(zoopraxis ${sources})
target_compile_options(zoopraxis PRIVATE -O1) # It compiles faster, and its time is spent in the libraries.
target_link_libraries(zoopraxis PRIVATE zoopraxis_ui CLI11::CLI11 nlohmann_json::nlohmann_json)
zoopraxis_program(zoopraxis)
zoopraxis_carry_runtime(zoopraxis)
zoopraxis_precompile(zoopraxis <Eigen/Geometry> <fmt/format.h> <nlohmann/json.hpp>)
