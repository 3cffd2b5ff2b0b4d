#include "render/framebuffer.h"

#include <GL/gl.h>
#include <GL/glext.h>

#include <stdexcept>

namespace zoo {

Framebuffer::Framebuffer()
{
    glGenFramebuffers(m_targets.size(), m_targets.data());
    glGenRenderbuffers(m_storage.size(), m_storage.data());
}

void Framebuffer::resize(int width, int height, int samples)
{
    if (m_format == std::tuple{width, height, samples})
        return;
    const auto attach = [&](Target target, Storage storage, GLenum attachment, GLenum format) {
        glBindFramebuffer(GL_FRAMEBUFFER, m_targets[target]);
        glBindRenderbuffer(GL_RENDERBUFFER, m_storage[storage]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, target == Drawn ? samples : 0, format, width,
                                         height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, m_storage[storage]);
    };
    attach(Resolved, ResolvedColour, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(Drawn, Colour, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(Drawn, Depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw std::runtime_error(
            "the graphics driver cannot draw a picture of this size. Try a smaller one.");
    m_format = {width, height, samples};
}

void Framebuffer::bind() const
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_targets[Drawn]);
}

void Framebuffer::read(int width, int height, uint32_t* pixels) const
{
    bind();
    if (std::get<2>(m_format) > 0) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_targets[Resolved]);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, m_targets[Resolved]);
    }
    glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
}

} // namespace zoo
