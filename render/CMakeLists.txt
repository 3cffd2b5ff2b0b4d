find_package(PkgConfig REQUIRED)
find_package(OpenSceneGraph REQUIRED COMPONENTS osgUtil)
if(WIN32)
    set(context wgl)
    set(opengl opengl32)
elseif(APPLE)
    set(context cgl)
    set(opengl "-framework OpenGL")
else()
    pkg_check_modules(OPENGL_EGL REQUIRED IMPORTED_TARGET GLOBAL gl egl)
    set(context egl)
    set(opengl PkgConfig::OPENGL_EGL)
endif()

zoopraxis_sources(sources)
list(FILTER sources EXCLUDE REGEX "/gl_context_[a-z]+\\.cpp$")
add_library(zoopraxis_render STATIC ${sources} gl_context_${context}.cpp)
set_source_files_properties(gl_context_wgl.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # For the macros of windows.h.
target_include_directories(zoopraxis_render SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
target_compile_definitions(zoopraxis_render PRIVATE EGL_NO_X11 GL_SILENCE_DEPRECATION)
target_link_libraries(zoopraxis_render
    PUBLIC zoopraxis_core
    PRIVATE ${OPENSCENEGRAPH_LIBRARIES} ${opengl})
zoopraxis_precompile(zoopraxis_render <Eigen/Geometry> <osg/Geometry>)
