#pragma once

#include <array>
#include <cstdint>
#include <tuple>

namespace osg {
class GLExtensions;
}

namespace zoo {

/// Pixels to draw on and read back, in the current context, which frees them when it ends.
class Framebuffer {
public:
    /// `gl` has the functions of that context, which Windows gives only by name.
    explicit Framebuffer(const osg::GLExtensions& gl);

    /// `samples` is 0 for no multisampling.
    void resize(int width, int height, int samples);
    void bind() const;
    /// The bottom left of it, as 0xAARRGGBB, bottom row first.
    void read(int width, int height, uint32_t* pixels) const;

private:
    enum Target { Drawn, Resolved };
    enum Storage { Colour, Depth, ResolvedColour };

    const osg::GLExtensions& m_gl;
    std::array<unsigned, 2> m_targets{};
    std::array<unsigned, 3> m_storage{};
    std::tuple<int, int, int> m_format;
};

} // namespace zoo
