#pragma once

#include <memory>

namespace zoo {

/// An OpenGL context that needs no window, current on the thread that made it. It is on a graphics card if
/// there is one. Each system's way of making it is in a file of its own: gl_context_egl.cpp, _wgl.cpp or
/// _cgl.cpp.
class GlContext {
public:
    /// Throws, saying what to install, if there is no usable OpenGL.
    GlContext();
    ~GlContext();
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;

    void makeCurrent();
    /// Whether the processor is standing in for a graphics card.
    bool isSoftware() const { return m_software; }

private:
    struct Native;

    /// Looks at the current context. Throws, ending with `advice`, if it is too old.
    void inspect(const char* advice);

    std::unique_ptr<Native> m_native;
    bool m_software = false;
};

} // namespace zoo
