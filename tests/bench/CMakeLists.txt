add_executable(grounds grounds.cpp)
target_link_libraries(grounds PRIVATE zoopraxis_core)

add_executable(pushers pushers.cpp)
target_link_libraries(pushers PRIVATE zoopraxis_core)

add_executable(crossers crossers.cpp)
target_link_libraries(crossers PRIVATE zoopraxis_core)
add_executable(body_bench bodies.cpp)
target_link_libraries(body_bench PRIVATE zoopraxis_core)
add_executable(champions champions.cpp)
target_link_libraries(champions PRIVATE zoopraxis_core)
add_executable(map_bench maps.cpp)
target_link_libraries(map_bench PRIVATE zoopraxis_core)

find_package(benchmark REQUIRED)
add_executable(search_bench search.cpp bare_ode.cpp)
target_link_libraries(search_bench PRIVATE zoopraxis_core benchmark::benchmark PkgConfig::ODE)

# MuJoCo is only ever a yardstick. Set mujoco_DIR to compare with it; see docs/performance.md.
find_package(mujoco QUIET)
if(mujoco_FOUND)
    target_sources(search_bench PRIVATE mujoco_world.cpp)
    target_compile_definitions(search_bench PRIVATE HAVE_MUJOCO)
    target_link_libraries(search_bench PRIVATE mujoco::mujoco)
    add_executable(in_mujoco in_mujoco.cpp mujoco_world.cpp)
    target_link_libraries(in_mujoco PRIVATE zoopraxis_core mujoco::mujoco)
endif()
