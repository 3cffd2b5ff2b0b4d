// For macOS. It has never been compiled.
#include "render/gl_context.h"

#include <OpenGL/OpenGL.h>
#include <fmt/format.h>

#include <array>

namespace zoo {
namespace {

void requireGl(CGLError error)
{
    if (error != kCGLNoError)
        throw std::runtime_error(fmt::format(
            "OpenGL could not be started ({}), so nothing can be drawn in 3D.", CGLErrorString(error)));
}

} // namespace

struct GlContext::Native {
    CGLContextObj context = nullptr;

    Native()
    {
        // The legacy profile, which is the default, is the one that runs GLSL 1.20.
        const std::array wanted = {kCGLPFAAllowOfflineRenderers, CGLPixelFormatAttribute{}};
        CGLPixelFormatObj format = nullptr;
        GLint screens = 0;
        requireGl(CGLChoosePixelFormat(wanted.data(), &format, &screens));
        const CGLError error = CGLCreateContext(format, nullptr, &context);
        CGLReleasePixelFormat(format);
        requireGl(error);
    }

    ~Native()
    {
        CGLSetCurrentContext(nullptr);
        CGLReleaseContext(context);
    }
};

GlContext::GlContext() : m_native(std::make_unique<Native>())
{
    makeCurrent();
    inspect("Update macOS.");
}

GlContext::~GlContext() = default;

void GlContext::makeCurrent()
{
    requireGl(CGLSetCurrentContext(m_native->context));
}

} // namespace zoo
