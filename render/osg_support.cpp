#include "render/osg_support.h"

#include "core/support/shipped.h"

namespace zoo {

osg::ref_ptr<osg::Program> loadProgram(const std::string& name)
{
    const auto source = [](std::string_view file) {
        return std::string(findShipped("resources/shaders", file).value());
    };
    osg::ref_ptr program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, source("surface")));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, source("common") + source(name)));
    return program;
}

} // namespace zoo
