# The system's Python, or the conda environment's, unless Python_EXECUTABLE names another.
if(NOT ZOOPRAXIS_IN_CONDA)
    set(Python_ROOT_DIR /usr)
endif()
find_package(Python 3.10 QUIET GLOBAL COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
    find_package(pybind11 QUIET CONFIG)
endif()
if(NOT pybind11_FOUND)
    if(ZOOPRAXIS_PYTHON_ONLY)
        message(FATAL_ERROR "The module needs Python's headers and pybind11. See docs/python.md.")
    endif()
    message(STATUS "Leaving out the Python module, which needs Python's headers and pybind11")
    return()
endif()

# The package is laid out in build/python, so that it can be imported from there.
set(package ${PROJECT_BINARY_DIR}/python/zoopraxis)
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
pybind11_add_module(zoopraxis_python NO_EXTRAS ${sources})
set_target_properties(zoopraxis_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_options(zoopraxis_python PRIVATE -O1) # It compiles faster, and its time is spent in core.
target_link_libraries(zoopraxis_python PRIVATE zoopraxis_core)
zoopraxis_carry_runtime(zoopraxis_python)
# Python may have loaded another libstdc++, with which that one must not mix.
target_link_options(zoopraxis_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

file(GLOB scripts CONFIGURE_DEPENDS zoopraxis/*.py zoopraxis/*.pyi zoopraxis/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(script IN LISTS scripts)
    configure_file(${script} ${package} COPYONLY)
endforeach()

set(ZOOPRAXIS_PYTHON_DESTINATION lib/python3/dist-packages CACHE STRING "Where the Python package is installed")
install(TARGETS zoopraxis_python DESTINATION ${ZOOPRAXIS_PYTHON_DESTINATION}/zoopraxis OPTIONAL)
install(FILES ${scripts} DESTINATION ${ZOOPRAXIS_PYTHON_DESTINATION}/zoopraxis)
