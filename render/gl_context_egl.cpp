#include "render/gl_context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include <array>
#include <span>
#include <vector>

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

/// First Mesa's own choice, which is software if it has no driver for the card, as with NVIDIA's. Then each
/// card.
std::vector<EGLDisplay> findDisplays()
{
    std::vector displays = {
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)};
    const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto describe =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (std::getenv("LIBGL_ALWAYS_SOFTWARE") || !list || !describe ||
        !list(devices.size(), devices.data(), &count))
        return displays;
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        const char* traits = describe(device, EGL_EXTENSIONS);
        if (!traits || !std::string_view(traits).contains("EGL_MESA_device_software"))
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
    return displays;
}

} // namespace

struct GlContext::Native {
    EGLDisplay display;
    EGLContext context;

    explicit Native(EGLDisplay chosen) : display(chosen)
    {
        requireGl(eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API));
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
        requireGl(context != EGL_NO_CONTEXT);
    }

    ~Native()
    {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }
};

GlContext::GlContext()
{
    const auto open = [&](EGLDisplay display) {
        m_native.reset();
        m_native = std::make_unique<Native>(display);
        makeCurrent();
        inspect("Update it, or start the program with LIBGL_ALWAYS_SOFTWARE=1.");
    };
    static const std::vector<EGLDisplay> displays = findDisplays();
    for (EGLDisplay display : displays) {
        try {
            open(display);
            if (!m_software || displays.size() == 1)
                return;
        } catch (
            const std::runtime_error&) { // Another may do. If none does, the first one's fault is told below.
        }
    }
    open(displays.front());
}

GlContext::~GlContext() = default;

void GlContext::makeCurrent()
{
    requireGl(eglMakeCurrent(m_native->display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_native->context));
}

} // namespace zoo
