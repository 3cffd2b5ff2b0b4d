#include "render/renderer.h"

#include "render/framebuffer.h"
#include "render/gl_context.h"
#include "render/osg_support.h"
#include "render/scene.h"

#include <osg/FrameBufferObject>
#include <osg/GLExtensions>
#include <osg/GLObjects>
#include <osgUtil/SceneView>

#include <mutex>

namespace zoo {
namespace {

constexpr int kLargestTile = 2048; // Pixels a side. Larger pictures are drawn in tiles, to bound memory.
// Pixels. Beyond this, multisampling on the processor is too slow to watch, and they are too small to need
// it.
constexpr int kMostSoftwareSamples = 1'400'000;

// OSG keeps unguarded tables of all its contexts, so renderers on different threads take turns.
std::mutex osgTurn;

} // namespace

struct Renderer::Pipeline {
    GlContext context;
    unsigned id = osg::GraphicsContext::createNewContextID();
    Framebuffer framebuffer{*osg::GLExtensions::Get(id, true)};
    bool thrifty;
    Scene scene;
    osg::ref_ptr<osgUtil::SceneView> view = new osgUtil::SceneView;
    std::vector<uint32_t> tile;

    explicit Pipeline(Quality quality) : thrifty(quality == Quality::Live && context.isSoftware())
    {
        osg::setNotifyLevel(osg::FATAL); // Its notices go to stdout, which is for results.
        view->setDefaults(osgUtil::SceneView::NO_SCENEVIEW_LIGHT);
        view->getState()->setContextID(id);
        view->setFrameStamp(new osg::FrameStamp);
        view->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
        view->setCullingMode(osg::CullSettings::NO_CULLING);
        view->getCamera()->setDrawBuffer(GL_COLOR_ATTACHMENT0_EXT);
        view->setSceneData(scene.root());
    }

    ~Pipeline()
    {
        view->releaseAllGLObjects();
        view = nullptr;
        osg::deleteAllGLObjects(id);
        osg::GraphicsContext::decrementContextIDUsageCount(id);
    }

    /// Draws the part of a picture of `size` that `area` covers, and reads it into `tile`, bottom row first.
    void drawTile(const Camera& camera, const Eigen::Vector2i& size, const Eigen::AlignedBox2i& area)
    {
        const double nearest = camera.distance / 50;
        const double perPixel = 2 * nearest * std::tan(camera.viewpoint.fieldOfView / 2) / size.y();
        const Eigen::Vector2d from = (area.min().cast<double>() - size.cast<double>() / 2) * perPixel;
        const Eigen::Vector2d to = from + area.sizes().cast<double>() * perPixel;
        view->setProjectionMatrixAsFrustum(from.x(), to.x(), -to.y(), -from.y(), nearest,
                                           100 * camera.distance);
        view->setViewMatrix(toOsg(camera.worldToEye()));
        view->setViewport(0, 0, area.sizes().x(), area.sizes().y());
        framebuffer.bind();
        view->cull();
        view->draw();
        tile.resize(area.volume());
        framebuffer.read(area.sizes().x(), area.sizes().y(), tile.data());
    }
};

Renderer::Renderer(Quality quality)
{
    const std::lock_guard turn(osgTurn);
    m_pipeline = std::make_unique<Pipeline>(quality);
}

Renderer::~Renderer()
{
    const std::lock_guard turn(osgTurn);
    m_pipeline.reset();
}

bool Renderer::isSoftware() const
{
    return m_pipeline->context.isSoftware();
}

void Renderer::render(const Shot& shot, int width, int height, uint32_t* pixels)
{
    Pipeline& pipeline = *m_pipeline;
    const Eigen::Vector2i size(width, height);
    const Eigen::Vector2i step = size.cwiseMin(kLargestTile);
    for (int top = 0; top < height; top += step.y()) {
        for (int left = 0; left < width; left += step.x()) {
            const std::lock_guard turn(osgTurn);
            const Eigen::Vector2i corner(left, top);
            const Eigen::AlignedBox2i area(corner, size.cwiseMin(corner + step));
            pipeline.context.makeCurrent();
            pipeline.framebuffer.resize(step.x(), step.y(),
                                        pipeline.thrifty && size.prod() > kMostSoftwareSamples ? 0 : 4);
            pipeline.scene.arrange(shot, height);
            pipeline.view->setClearColor(toOsg(shot.scenery.sky));
            pipeline.drawTile(shot.camera, size, area);
            const int columns = area.sizes().x();
            for (int row = 0; row < area.sizes().y(); ++row)
                std::copy_n(&pipeline.tile[row * columns], columns,
                            pixels + static_cast<size_t>(area.max().y() - 1 - row) * width + left);
        }
    }
}

} // namespace zoo
