#include "render/gl_context.h"

#include <fmt/format.h>

#include <future>
#include <windows.h>

namespace zoo {
namespace {

constexpr const char* kAdvice = "Install the driver from the maker of your graphics card.";

void requireGl(bool worked)
{
    if (!worked)
        throw std::runtime_error(
            fmt::format("OpenGL could not be started (error {:#x}), so nothing can be drawn in 3D. {}",
                        GetLastError(), kAdvice));
}

/// Windows makes no context without a window, so all share one that is never shown. It has a thread of its
/// own, since a window that does not answer its messages holds up other programs.
HWND makeHiddenWindow()
{
    std::promise<HWND> made;
    std::future<HWND> window = made.get_future();
    std::thread([promise = std::move(made)]() mutable {
        const HWND hidden = CreateWindowW(L"STATIC", L"", WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0, 0,
                                          1, 1, nullptr, nullptr, nullptr, nullptr);
        const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                           .nVersion = 1,
                                           .dwFlags =
                                               PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                           .iPixelType = PFD_TYPE_RGBA,
                                           .cColorBits = 32};
        const HDC device = GetDC(hidden);
        SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
        ReleaseDC(hidden, device);
        promise.set_value(hidden);
        for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;)
            DispatchMessageW(&message);
    }).detach();
    return window.get();
}

} // namespace

struct GlContext::Native {
    HWND window;
    HDC device = GetDC(window);
    HGLRC context = wglCreateContext(device);

    explicit Native(HWND hidden) : window(hidden) {}

    ~Native()
    {
        wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(context);
        ReleaseDC(window, device);
    }
};

GlContext::GlContext()
{
    static const HWND hidden = makeHiddenWindow();
    m_native = std::make_unique<Native>(hidden);
    requireGl(m_native->context);
    makeCurrent();
    inspect(kAdvice);
}

GlContext::~GlContext() = default;

void GlContext::makeCurrent()
{
    if (wglGetCurrentContext() != m_native->context)
        requireGl(wglMakeCurrent(m_native->device, m_native->context));
}

} // namespace zoo
