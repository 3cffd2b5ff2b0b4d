#pragma once

namespace zoo {

/// An OpenGL context that needs no display, current on the thread that made it. This is the only file that
/// knows EGL, and so the one to rewrite for a system without it.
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
    void* m_display = nullptr;
    void* m_context = nullptr;
    bool m_software = false;
};

} // namespace zoo
