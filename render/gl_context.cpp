#include "render/gl_context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <fmt/format.h>

#include <array>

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
    requireGl(m_context && eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context));
    m_software =
        std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("llvmpipe");
}

GlContext::~GlContext()
{
    eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroySurface(m_display, m_surface);
    eglDestroyContext(m_display, m_context);
}

void GlContext::bind(int width, int height, bool multisampled)
{
    if (const std::tuple format{width, height, multisampled}; format != m_format) {
        // clang-format off
        const std::array<EGLint, 15> wanted = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                               EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 0,
                                               EGL_SAMPLES, multisampled ? 4 : 0, EGL_NONE};
        // clang-format on
        const std::array<EGLint, 5> size = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
        EGLConfig config = nullptr;
        EGLint count = 0;
        requireGl(eglChooseConfig(m_display, wanted.data(), &config, 1, &count) && count == 1);
        eglDestroySurface(m_display, m_surface);
        m_surface = eglCreatePbufferSurface(m_display, config, size.data());
        requireGl(m_surface != EGL_NO_SURFACE);
        m_format = format;
    }
    requireGl(eglMakeCurrent(m_display, m_surface, m_surface, m_context));
    glDrawBuffer(GL_BACK);
    glReadBuffer(GL_BACK);
}

} // namespace zoo
