#pragma once

#include "render/shot.h"

namespace zoo {

/// Turns shots into pixels, with no display. Make, use and destroy it on one thread.
class Renderer {
public:
    enum class Quality {
        Live, ///< Coarser where there is no graphics card, to keep the frame rate.
        Print
    };

    /// Throws if there is no usable OpenGL.
    explicit Renderer(Quality quality);
    ~Renderer();

    bool isSoftware() const;
    /// Fills `width` × `height` pixels of 0xffRRGGBB, the top row first. Any size is allowed.
    void render(const Shot& shot, int width, int height, uint32_t* pixels);

private:
    struct Pipeline;
    std::unique_ptr<Pipeline> m_pipeline;
};

} // namespace zoo
