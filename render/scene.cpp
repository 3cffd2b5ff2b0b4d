#include "render/scene.h"

#include "render/osg_support.h"

#include <osg/BlendFunc>
#include <osg/ColorMask>
#include <osg/Depth>
#include <osg/Texture2D>

namespace zoo {
namespace {

using Eigen::Vector3d;

// The order of drawing. Whatever lies on the ground is painted over it, with no depth to fight over.
enum Bin { GroundBin = 1, HeatBin, TileBin, ShadeBin, TrailBin, BackdropBin, SolidBin, FirstGhostBin };

constexpr Viewpoint kSunward{toRadians(-115), toRadians(58)};

void drawInBin(osg::Node& node, int bin, const osg::ref_ptr<osg::Program>& program = {})
{
    osg::StateSet& state = *node.getOrCreateStateSet();
    state.setRenderBinDetails(bin, "RenderBin");
    state.setNestRenderBins(false);
    if (program)
        state.setAttribute(program);
    if (bin < SolidBin)
        state.setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
}

void blend(osg::Node& node)
{
    node.getOrCreateStateSet()->setAttributeAndModes(
        new osg::BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE));
}

/// Draws a creature's depth and then its colour, so that only its nearest surface shows through.
osg::ref_ptr<osg::Node> seeThrough(osg::Node* shapes, int bin)
{
    osg::ref_ptr both = new osg::Group;
    for (const bool coloured : {false, true}) {
        const osg::ref_ptr pass = new osg::Group;
        pass->addChild(shapes);
        drawInBin(*pass, coloured ? bin + 1 : bin);
        blend(*pass);
        pass->getStateSet()->setAttribute(new osg::ColorMask(coloured, coloured, coloured, coloured));
        pass->getStateSet()->setAttribute(new osg::Depth(osg::Depth::LEQUAL));
        both->addChild(pass);
    }
    return both;
}

std::vector<Ball> shadowCasters(const Cast& cast)
{
    std::vector<Ball> balls;
    for (const Actor& actor : cast)
        if (actor.opacity == 1)
            std::ranges::copy(actor.extent(), std::back_inserter(balls));
    return balls;
}

} // namespace

Scene::Scene(float detail, int shadowMapSize) : m_detail(detail), m_shadowMapSize(shadowMapSize)
{
    buildShadowPass(shadowMapSize);
    m_ground->addChild(osg::createTexturedQuadGeometry({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}));
    m_backdrop->addChild(osg::createTexturedQuadGeometry({-1, 0, 0}, {2, 0, 0}, {0, 1, 0}));
    m_shade->setUseDisplayList(false);
    m_shade->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLE_STRIP, 0, 4));

    drawInBin(*m_ground, GroundBin, loadProgram("ground"));
    drawInBin(*m_props.heatMap.node(), HeatBin, loadProgram("landscape"));
    drawInBin(*m_props.flats, TileBin, loadProgram("flat"));
    blend(*m_props.flats);
    drawInBin(*m_shade, ShadeBin, loadProgram("shade"));
    drawInBin(*m_trails, TrailBin, loadProgram("flat"));
    drawInBin(*m_backdrop, BackdropBin, loadProgram("backdrop"));
    drawInBin(*m_creatures, SolidBin, loadProgram("creature"));
    blend(*m_props.heatMap.node());
    blend(*m_shade);
    blend(*m_trails);
    m_creatures->getStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::ON);
    m_creatures->getStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    for (osg::Node* child :
         std::initializer_list<osg::Node*>{m_sun, m_ground, m_props.heatMap.node(), m_props.flats, m_shade,
                                           m_trails, m_backdrop, m_creatures})
        m_root->addChild(child);
}

void Scene::buildShadowPass(int size)
{
    const osg::ref_ptr depths = new osg::Texture2D;
    depths->setTextureSize(size, size);
    depths->setInternalFormat(GL_DEPTH_COMPONENT16);
    depths->setSourceFormat(GL_DEPTH_COMPONENT);
    depths->setShadowComparison(true);
    depths->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    depths->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
    depths->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
    for (osg::Node* receiver : std::initializer_list<osg::Node*>{m_shade, m_creatures})
        receiver->getOrCreateStateSet()->setTextureAttribute(0, depths);

    m_sun->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    m_sun->setRenderOrder(osg::Camera::PRE_RENDER);
    m_sun->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    m_sun->setImplicitBufferAttachmentMask(0, 0);
    m_sun->attach(osg::Camera::DEPTH_BUFFER, depths);
    m_sun->setDrawBuffer(GL_NONE);
    m_sun->setReadBuffer(GL_NONE);
    m_sun->setViewport(0, 0, size, size);
    m_sun->setClearMask(GL_DEPTH_BUFFER_BIT);
    m_sun->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    m_sun->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::ON);
    m_sun->getStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    m_sun->getStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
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

void Scene::arrange(const Shot& shot)
{
    set("eyeToWorld", osg::Matrixf(toOsg(shot.camera.worldToEye().inverse())));
    set("eye", osg::Vec3f(toOsg(shot.camera.eye())));
    placeCast(shot);
    placeScenery(shot);
    placeProps(shot);
    aimSun(shot);
}

void Scene::placeCast(const Shot& shot)
{
    for (osg::Group* group : std::initializer_list<osg::Group*>{m_sun, m_trails, m_creatures})
        group->removeChildren(0, group->getNumChildren());
    m_puppets.resize(std::max(m_puppets.size(), shot.cast.size()));
    for (int index = 0; index < std::ssize(shot.cast); ++index) {
        const Actor& actor = shot.cast[index];
        std::unique_ptr<Puppet>& puppet = m_puppets[index];
        if (!puppet || puppet->body() != &actor.recording->body())
            puppet = std::make_unique<Puppet>(actor.recording->experiment().body, m_detail);
        puppet->pose(actor, shot.scenery);
        if (actor.trail)
            m_trails->addChild(puppet->trail());
        if (actor.opacity == 1) {
            m_creatures->addChild(puppet->shapes());
            m_sun->addChild(puppet->shapes());
        } else {
            m_creatures->addChild(seeThrough(puppet->shapes(), FirstGhostBin + 2 * index));
        }
    }
}

void Scene::placeScenery(const Shot& shot)
{
    const Camera& camera = shot.camera;
    const double bodySize = shot.cast.front().recording->body().bounds().diagonal().norm();
    const double visible = 2 * camera.distance * std::tan(camera.viewpoint.fieldOfView / 2);
    const double horizon = std::max(5 * bodySize, 4 * visible);
    const Vector3d focus(camera.target.x(), camera.target.y(), 0);
    m_ground->setMatrix(osg::Matrixd::scale(horizon, horizon, 1) * osg::Matrixd::translate(toOsg(focus)));
    set("focus", osg::Vec3f(toOsg(focus)));
    set("horizon", static_cast<float>(horizon));
    set("cell", static_cast<float>(gridCell(shot.cast.front().recording->body())));
    set("skyColour", toOsg(shot.scenery.sky));
    set("groundColour", toOsg(shot.scenery.ground));
    set("lineColour", toOsg(shot.scenery.lines));

    // The backdrop faces the camera from just behind everything that is in the picture.
    const Viewpoint level{camera.viewpoint.azimuth, 0};
    Eigen::Isometry3d wall(Camera{level}.axes());
    const double behind = std::min(wall.linear().col(2).dot(focus) - 0.6 * bodySize,
                                   outline(shadowCasters(shot.cast), level).min().z());
    wall.translation() = focus + wall.linear().col(2) * (behind - wall.linear().col(2).dot(focus));
    m_backdrop->setMatrix(osg::Matrixd::scale(horizon, horizon, 1) * toOsg(wall));
    m_backdrop->setNodeMask(shot.scenery.plate && camera.viewpoint.elevation < toRadians(60) ? ~0U : 0U);
    set("wallRight", osg::Vec3f(toOsg(Vector3d(wall.linear().col(0)))));
}

void Scene::placeProps(const Shot& shot)
{
    const Actor& subject = shot.cast.front();
    const std::string task = subject.name.empty() ? subject.recording->experiment().settings.task : "";
    if (std::exchange(m_task, task) != task) {
        m_art = makeTaskArt(task);
        for (osg::Group* group : {m_props.flats.get(), m_props.solids.get()})
            group->removeChildren(0, group->getNumChildren());
    }
    m_props.heatMap.hide();
    m_art->show(subject, shot.scenery, m_props);
    if (shot.scenery.plate)
        m_props.heatMap.hide();
    m_creatures->addChild(m_props.solids);
}

void Scene::aimSun(const Shot& shot)
{
    // It stands behind the camera's left shoulder, so the side that is seen is always lit.
    Viewpoint sunward = kSunward;
    sunward.azimuth += shot.camera.viewpoint.azimuth - Viewpoint().azimuth;
    const Eigen::Isometry3d sunToWorld(Camera{sunward}.axes());
    const Vector3d toSun = sunToWorld.linear().col(2);

    Eigen::AlignedBox3d box = outline(shadowCasters(shot.cast), sunward);
    const double softness = 0.006 * shot.cast.front().recording->body().bounds().diagonal().norm(); // m
    const Vector3d margin = 0.02 * box.sizes() + Vector3d::Constant(4 * softness);
    box.extend(box.min() - margin).extend(box.max() + margin);

    const osg::ref_ptr corners = new osg::Vec3Array;
    for (int corner = 0; corner < 4; ++corner) {
        const Vector3d inAir = sunToWorld * box.corner(static_cast<Eigen::AlignedBox3d::CornerType>(corner));
        const Vector3d onGround = inAir - toSun * inAir.z() / toSun.z();
        corners->push_back(toOsg(onGround));
        box.extend(sunToWorld.inverse() * onGround);
    }
    m_shade->setVertexArray(corners);

    m_sun->setViewMatrix(toOsg(sunToWorld.inverse()));
    m_sun->setProjectionMatrixAsOrtho(box.min().x(), box.max().x(), box.min().y(), box.max().y(),
                                      -box.max().z(), -box.min().z());
    const osg::Matrixd toTexture = osg::Matrixd::translate(1, 1, 1) * osg::Matrixd::scale(0.5, 0.5, 0.5);
    const double texel = box.sizes().head<2>().maxCoeff() / m_shadowMapSize; // m
    const double blur = std::clamp(softness, 0.6 * texel, 1.2 * texel);
    set("worldToShadow", osg::Matrixf(m_sun->getViewMatrix() * m_sun->getProjectionMatrix() * toTexture));
    set("shadowBlur", osg::Vec2f(blur / box.sizes().x(), blur / box.sizes().y()));
    set("shadowLift", static_cast<float>(2.5 * texel));
    set("toSun", osg::Vec3f(toOsg(toSun)));
}

} // namespace zoo
