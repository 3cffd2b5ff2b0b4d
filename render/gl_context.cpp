#include "render/gl_context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <fmt/format.h>

namespace zoo {
namespace {

void requireGl(bool worked)
{
    if (!worked)
        throw std::runtime_error(fmt::format(
            "OpenGL could not be started (EGL error {:#x}), so nothing can be drawn in 3D. Install your "
            "graphics driver, or on Debian the packages libegl-mesa0 and libgl1-mesa-dri.",
            eglGetError()));
}

/// Mesa's drivers offer the first of these platforms, and NVIDIA's the second.
EGLDisplay openDisplay()
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (eglInitialize(display, nullptr, nullptr))
        return display;
    const auto queryDevices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    requireGl(queryDevices && queryDevices(1, &device, &count) && count == 1);
    display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    requireGl(eglInitialize(display, nullptr, nullptr));
    return display;
}

} // namespace

GlContext::GlContext() : m_display(openDisplay())
{
    requireGl(eglBindAPI(EGL_OPENGL_API));
    m_context = eglCreateContext(m_display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    requireGl(m_context != EGL_NO_CONTEXT);
    makeCurrent();
    const auto about = [](GLenum what) {
        return std::string(reinterpret_cast<const char*>(glGetString(what)));
    };
    m_software = about(GL_RENDERER).starts_with("llvmpipe");
    if (const std::string version = about(GL_VERSION); std::atoi(version.c_str()) < 3) {
        eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(m_display, m_context);
        throw std::runtime_error(fmt::format("Drawing in 3D needs OpenGL 3.0, but this graphics driver has "
                                             "{}. Update it, or start the program "
                                             "with LIBGL_ALWAYS_SOFTWARE=1.",
                                             version));
    }
}

GlContext::~GlContext()
{
    eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(m_display, m_context);
}

void GlContext::makeCurrent()
{
    requireGl(eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context));
}

} // namespace zoo
