#include "render/framebuffer.h"

#include <osg/FrameBufferObject>
#include <osg/GLExtensions>

#include <stdexcept>

namespace zoo {

Framebuffer::Framebuffer(const osg::GLExtensions& gl) : m_gl(gl)
{
    m_gl.glGenFramebuffers(m_targets.size(), m_targets.data());
    m_gl.glGenRenderbuffers(m_storage.size(), m_storage.data());
}

void Framebuffer::resize(int width, int height, int samples)
{
    if (m_format == std::tuple{width, height, samples})
        return;
    const auto attach = [&](Target target, Storage storage, GLenum attachment, GLenum format) {
        m_gl.glBindFramebuffer(GL_FRAMEBUFFER_EXT, m_targets[target]);
        m_gl.glBindRenderbuffer(GL_RENDERBUFFER_EXT, m_storage[storage]);
        m_gl.glRenderbufferStorageMultisample(GL_RENDERBUFFER_EXT, target == Drawn ? samples : 0, format,
                                              width, height);
        m_gl.glFramebufferRenderbuffer(GL_FRAMEBUFFER_EXT, attachment, GL_RENDERBUFFER_EXT,
                                       m_storage[storage]);
    };
    attach(Resolved, ResolvedColour, GL_COLOR_ATTACHMENT0_EXT, GL_RGBA8);
    attach(Drawn, Colour, GL_COLOR_ATTACHMENT0_EXT, GL_RGBA8);
    attach(Drawn, Depth, GL_DEPTH_ATTACHMENT_EXT, GL_DEPTH_COMPONENT24);
    if (m_gl.glCheckFramebufferStatus(GL_FRAMEBUFFER_EXT) != GL_FRAMEBUFFER_COMPLETE_EXT)
        throw std::runtime_error(
            "the graphics driver cannot draw a picture of this size. Try a smaller one.");
    m_format = {width, height, samples};
}

void Framebuffer::bind() const
{
    m_gl.glBindFramebuffer(GL_FRAMEBUFFER_EXT, m_targets[Drawn]);
}

void Framebuffer::read(int width, int height, uint32_t* pixels) const
{
    bind();
    if (std::get<2>(m_format) > 0) {
        m_gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, m_targets[Resolved]);
        m_gl.glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        m_gl.glBindFramebuffer(GL_READ_FRAMEBUFFER_EXT, m_targets[Resolved]);
    }
    glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
}

} // namespace zoo
