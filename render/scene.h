#pragma once

#include "render/puppet.h"
#include "render/task_art.h"

#include <osg/Camera>

namespace zoo {

/// The scene graph of a shot: ground, backdrop, creatures, trails, and the pass that casts their shadows.
class Scene {
public:
    Scene(float detail, int shadowMapSize);

    osg::Node* root() const { return m_root; }
    void arrange(const Shot& shot);

private:
    void buildShadowPass(int size);
    void placeCast(const Shot& shot);
    void placeScenery(const Shot& shot);
    void placeProps(const Shot& shot);
    void aimSun(const Shot& shot);
    template <class Value>
    void set(const char* uniform, const Value& value);

    float m_detail;
    int m_shadowMapSize;
    osg::ref_ptr<osg::Group> m_root = new osg::Group;
    osg::ref_ptr<osg::Camera> m_sun = new osg::Camera;
    osg::ref_ptr<osg::MatrixTransform> m_ground = new osg::MatrixTransform;
    osg::ref_ptr<osg::MatrixTransform> m_backdrop = new osg::MatrixTransform;
    osg::ref_ptr<osg::Geometry> m_shade = new osg::Geometry; ///< The patch of ground that shadows can reach.
    osg::ref_ptr<osg::Group> m_trails = new osg::Group;
    osg::ref_ptr<osg::Group> m_creatures = new osg::Group;
    Props m_props;
    std::string m_task; ///< Whose props they are. Empty for none.
    std::unique_ptr<TaskArt> m_art = std::make_unique<TaskArt>();
    std::vector<std::unique_ptr<Puppet>> m_puppets;
};

} // namespace zoo
