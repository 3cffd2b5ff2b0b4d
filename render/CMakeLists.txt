find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(OpenSceneGraph REQUIRED COMPONENTS osgUtil)

zoopraxis_sources(sources)
add_library(zoopraxis_render STATIC ${sources})
target_include_directories(zoopraxis_render SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
target_compile_definitions(zoopraxis_render PRIVATE EGL_NO_X11 GL_GLEXT_PROTOTYPES)
target_link_libraries(zoopraxis_render
    PUBLIC zoopraxis_core
    PRIVATE ${OPENSCENEGRAPH_LIBRARIES} OpenGL::OpenGL OpenGL::EGL)
zoopraxis_precompile(zoopraxis_render <Eigen/Geometry> <osg/Geometry>)
