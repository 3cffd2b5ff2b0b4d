#include "render/scene.h"

#include "render/course.h"
#include "render/creature.h"
#include "render/osg_support.h"
#include "render/task_art.h"

#include <osg/BlendEquation>
#include <osg/BlendFunc>
#include <osg/ColorMask>
#include <osg/Depth>
#include <osg/Multisample>

namespace zoo {
namespace {

/// The picture's own alpha stays 1.
void blendOver(osg::StateSet& pass)
{
    pass.setAttributeAndModes(new osg::BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE));
}

/// For a layer whose shader smooths its own edges, and so is spared the cost of multisampling.
osg::StateSet& softEdged(osg::StateSet& pass)
{
    pass.setMode(GL_MULTISAMPLE_ARB, osg::StateAttribute::OFF);
    return pass;
}

osg::StateSet& withDepth(osg::StateSet& pass)
{
    pass.setAttributeAndModes(new osg::Depth(osg::Depth::LEQUAL));
    pass.setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    return pass;
}

} // namespace

Scene::Scene()
{
    m_root->getOrCreateStateSet()->setMode(GL_MULTISAMPLE_ARB, osg::StateAttribute::ON);
    // Whatever lies on the ground is painted over it, with no depth to fight over.
    m_root->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    softEdged(addPass(m_canvas.floor.node(), "ground"));
    softEdged(addPass(m_canvas.sky.node(), "flat"));
    addPass(m_canvas.relief.node(), "ground").setAttributeAndModes(new osg::Depth);
    blendOver(softEdged(addPass(m_canvas.heatMap.node(), "landscape")));
    blendOver(softEdged(addPass(m_canvas.water.node(), "water")));
    blendOver(addPass(m_canvas.marks.node(), "flat"));

    // Shadows that overlap must not darken twice. So the picture's alpha takes the least light that reaches
    // each pixel, and then the first triangle to come again applies that, and puts the alpha back.
    osg::StateSet& gather = softEdged(addPass(m_canvas.shadows.node(), "flat"));
    gather.setAttributeAndModes(new osg::BlendEquation(osg::BlendEquation::RGBA_MIN));
    gather.setAttribute(new osg::ColorMask(false, false, false, true));
    softEdged(addPass(m_canvas.shadows.node(), "shade"))
        .setAttributeAndModes(new osg::BlendFunc(GL_ZERO, GL_DST_ALPHA, GL_ONE, GL_ZERO));

    addPass(m_canvas.backdrop.node(), "backdrop");
    withDepth(addPass(m_canvas.solids.node(), "creature"));
    // Ghosts' depth goes first, so that only their nearest surface shows through.
    withDepth(addPass(m_canvas.ghosts.node(), "shade"))
        .setAttribute(new osg::ColorMask(false, false, false, false));
    blendOver(withDepth(addPass(m_canvas.ghosts.node(), "creature")));
}

osg::StateSet& Scene::addPass(osg::Node* layer, const std::string& shader)
{
    const osg::ref_ptr pass = new osg::Group;
    pass->addChild(layer);
    m_root->addChild(pass);
    osg::StateSet& state = *pass->getOrCreateStateSet();
    state.setRenderBinDetails(static_cast<int>(m_root->getNumChildren()), "RenderBin");
    state.setAttribute(loadProgram(shader));
    return state;
}

template <class Value>
void Scene::set(const char* uniform, const Value& value)
{
    osg::StateSet& state = *m_root->getOrCreateStateSet();
    if (osg::Uniform* existing = state.getUniform(uniform))
        existing->set(value);
    else
        state.addUniform(new osg::Uniform(uniform, value));
}

void Scene::arrange(const Shot& shot, int height)
{
    m_canvas.begin(shot, height);
    const TaskArt& art = taskArt(shot.cast);
    drawStage(m_canvas);
    drawCourse(m_canvas);
    art.draw(m_canvas, shot.cast.front());
    if (shot.scenery.plate)
        m_canvas.heatMap.hide();
    for (const Actor& actor : shot.cast) {
        drawCreature(m_canvas, actor);
        if (actor.trail)
            drawTracks(m_canvas, actor);
    }
    setUniforms(shot, m_canvas.hue(art.ground(shot.scenery)));
}

void Scene::setUniforms(const Shot& shot, Colour ground)
{
    const Actor& subject = shot.cast.front();
    const Camera& camera = shot.camera;
    set("eye", osg::Vec3f(toOsg(camera.eye())));
    set("focus", osg::Vec3f(toOsg(camera.target)));
    set("reach", static_cast<float>(m_canvas.reach()));
    set("toSun", osg::Vec3f(toOsg(m_canvas.toSun())));
    set("right", osg::Vec3f(toOsg(Eigen::Vector3d(camera.axes().col(0)))));
    set("cell", static_cast<float>(gridCell(subject.recording->body())));
    set("stature", static_cast<float>(subject.recording->body().bounds().sizes().z()));
    set("time", static_cast<float>(subject.time));
    set("saturation", shot.scenery.plate ? 0.F : 1.F);
    set("skyColour", toOsg(shot.scenery.sky));
    set("groundColour", toOsg(ground));
    set("lineColour", toOsg(shot.scenery.lines));
}

} // namespace zoo
