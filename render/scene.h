#pragma once

#include "render/canvas.h"

#include <osg/Group>

namespace zoo {

/// The scene graph of a shot: each layer of a canvas, with its shader and its way of blending.
class Scene {
public:
    Scene();

    osg::Node* root() const { return m_root; }
    /// For a picture that is so many pixels high.
    void arrange(const Shot& shot, int height);

private:
    /// It is drawn after those that were added before.
    osg::StateSet& addPass(osg::Node* layer, const std::string& shader);
    void setUniforms(const Shot& shot, Colour ground);
    template <class Value>
    void set(const char* uniform, const Value& value);

    Canvas m_canvas;
    osg::ref_ptr<osg::Group> m_root = new osg::Group;
};

} // namespace zoo
