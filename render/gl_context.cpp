#include "render/gl_context.h"

#include <fmt/format.h>
#include <osg/GL>

#include <algorithm>
#include <array>

namespace zoo {

void GlContext::inspect(const char* advice)
{
    const auto about = [](GLenum what) {
        const GLubyte* text = glGetString(what);
        return std::string(text ? reinterpret_cast<const char*>(text) : "");
    };
    // macOS stops at 2.1, but has the one part of 3.0 that is needed.
    const std::string version = about(GL_VERSION);
    if (std::strtol(version.c_str(), nullptr, 10) < 3 &&
        !(version.starts_with("2.1") && about(GL_EXTENSIONS).contains("GL_ARB_framebuffer_object")))
        throw std::runtime_error(fmt::format(
            "Drawing in 3D needs OpenGL 3.0, but this graphics driver has {}. {}", version, advice));
    m_software = std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "Software Renderer", "Basic Render"},
        [renderer = about(GL_RENDERER)](const char* name) { return renderer.contains(name); });
}

} // namespace zoo
