// Drawing the 3D view. What the mouse does is in scene_view_mouse.cpp.

#include "ui/view/scene_view.h"

#include "ui/picture/annotations.h"
#include "ui/picture/task_ui.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

#include "ui/picture/labels.h"
#include "ui/view/caption.h"
#include <QEvent>

namespace zoo {

SceneView::SceneView(Bench& bench, const OpenRun& open, RenderThread& renderer, QWidget* parent)
    : QWidget(parent), m_bench(bench), m_open(open), m_renderer(renderer)
{
    setAccessibleName("3D view");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 200);
    connect(&bench.playback(), &Playback::timeChanged, this, &SceneView::requestPicture);
    connect(&bench, &Bench::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(&bench, &Bench::effectMeasured, this, qOverload<>(&QWidget::update));
    connect(&bench, &Bench::inspectionChanged, this, &SceneView::requestPicture);
    connect(&bench, &Bench::posed, this, [this] { m_rig.jump(); });
    connect(&renderer, &RenderThread::started, this, [this](bool software) {
        m_software = software;
        chooseFrameRate();
    });
    connect(&bench, &Bench::castChanged, this, &SceneView::chooseFrameRate);
    connect(&renderer, &RenderThread::failed, this, [this](const QString& message) {
        m_failure = message;
        update();
    });
}

/// Without a graphics card, a crowd at full rate would take time from the search.
void SceneView::chooseFrameRate()
{
    m_bench.playback().setFrameRate(!m_software ? 60 : m_bench.act() ? 23 : 32);
}

void SceneView::setViewpoint(const Viewpoint& viewpoint, double zoom)
{
    m_rig.setViewpoint(viewpoint, zoom);
    requestPicture();
}

void SceneView::orbit(double azimuth, double elevation)
{
    m_rig.orbit(azimuth, elevation);
    requestPicture();
}

void SceneView::setFollowing(bool following)
{
    m_rig.setFollowing(following);
    requestPicture();
    emit switched();
}

void SceneView::setBeadsShown(bool shown)
{
    m_beadsShown = shown;
    requestPicture();
    emit switched();
}

void SceneView::zoom(double factor)
{
    m_rig.zoom(factor);
    requestPicture();
}

/// At most one picture is on order, so a slow renderer drops frames and never falls behind.
void SceneView::requestPicture()
{
    m_outdated = true;
    const Cast& cast = m_bench.cast();
    if (m_awaitingPicture || cast.empty() || window()->isMinimized())
        return;
    if (!m_shot.cast.empty() && m_shot.cast[0].recording->body().name != cast[0].recording->body().name)
        m_rig.jump();
    m_outdated = false;
    m_awaitingPicture = true;
    Shot shot = m_bench.shot();
    shot.scenery = sceneryFor(palette());
    shot.cast.front().selectedPlan = m_bench.inspected();
    if (m_grip && !m_grip->hit.part && m_pointer) { // The camera keeps still while a prop is carried.
        shot.camera = m_shot.camera;
        shot.cast.front().blockOffset = carriedBy(m_grip->hit, *m_pointer);
    } else {
        shot.camera = m_rig.advance(shot, 1.0 * width() / height());
    }
    m_renderer.request(shot, size() * devicePixelRatioF(), this,
                       [this, shot, withBeads = m_beadsShown && m_bench.trial()](const QImage& picture) {
                           showPicture(picture, shot, withBeads);
                       });
}

void SceneView::showPicture(const QImage& picture, const Shot& shot, bool withBeads)
{
    m_awaitingPicture = false;
    m_picture = picture;
    m_shot = shot;
    if (const Actor& first = shot.cast.front();
        first.time >= first.recording->duration() - first.recording->step() / 2)
        m_ended = first.recording;
    m_beads = withBeads ? placeBeads(shot.cast.front(), shot.camera, size(), beadRadius())
                        : std::vector<BeadPlace>();
    update();
    emit pictureShown();
    if (m_outdated || (m_rig.isMoving() && !m_bench.playback().isPlaying()))
        requestPicture();
}

QStringList SceneView::caption() const
{
    return captionOf(m_shot, m_bench, m_open,
                     !m_shot.cast.empty() && m_ended.lock() == m_shot.cast.front().recording);
}

void SceneView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (m_picture.isNull() || !m_failure.isEmpty()) {
        painter.fillRect(rect(), QColor(sceneryFor(palette()).sky));
        painter.drawText(rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, m_failure);
        return;
    }
    painter.drawImage(rect(), m_picture);
    painter.setRenderHint(QPainter::Antialiasing);
    paintNameTags(painter, m_shot, size(), paintCaption(painter, caption(), m_shot.scenery, size()));
    paintInjuryTags(painter, m_shot, size());
    paintBeads(painter);
    paintShoves(painter, m_shot, size());
    if (m_grip && m_grip->hit.part && m_pointer)
        paintArrow(painter, m_grip->from, *m_pointer);
    paintFooter(painter);
}

void SceneView::paintBeads(QPainter& painter) const
{
    const Actor& actor = m_shot.cast.front();
    const auto lookOf = [&](int sensor) {
        return beadLook(*actor.recording, actor.frame(), sensor, m_bench.selectedSensor());
    };
    for (int sensor = 0; sensor < std::ssize(m_beads); ++sensor)
        if (!actor.isLost(actor.recording->body().sensors[sensor].part))
            paintLeader(painter, m_beads[sensor], lookOf(sensor));
    const int hovered = m_pointer ? beadAt(*m_pointer).value_or(-1) : -1;
    for (int sensor = 0; sensor < std::ssize(m_beads); ++sensor)
        paintBead(painter, m_beads[sensor].centre, beadRadius() * (hovered == sensor ? 1.15 : 1),
                  lookOf(sensor));
    if (hovered < 0)
        return;

    const QString text = describeSensor(actor.recording->body().sensors[hovered]) +
                         (m_bench.cutOf(hovered) ? ". Click to restore." : ". Click to cut.");
    QRectF tip = QRectF(fontMetrics().boundingRect(text)).adjusted(-7, -4, 7, 4);
    tip.moveCenter(m_beads[hovered].centre - QPointF(0, 2.8 * beadRadius()));
    tip.moveLeft(std::max(0.0, std::min(tip.left(), width() - tip.width())));
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().text());
    painter.drawRoundedRect(tip, 4, 4);
    painter.setPen(palette().base().color());
    painter.drawText(tip, Qt::AlignCenter, text);
}

void SceneView::paintFooter(QPainter& painter) const
{
    const QRect area = rect().adjusted(11, 0, -11, -7);
    const QString grid = QString("grid %1 m").arg(gridCell(m_shot.cast.front().recording->body()));
    const bool untouchedExample = m_open.isStored() && m_bench.scenario() == m_bench.scenario().intact();
    const QString hint =
        isEnlarged(font()) || m_bench.inspected() ? ""
        : m_bench.act()                           ? "Esc shows the champion alone · drag to orbit"
        : m_beads.empty()                         ? "Drag to orbit · scroll to zoom"
        : untouchedExample && !m_shot.cast.front().recording->hasField()
            ? "Press Evolve to breed your own · or click a sensor to cut it, or a limb to injure it"
            : taskUi(*m_shot.cast.front().recording).labels().hint;
    if (m_shot.cast.front().recording->hasField()) // Or the landscape would hide the words.
        painter.fillRect(rect().adjusted(0, area.bottom() - fontMetrics().height() - 3, 0, 0),
                         withAlpha(m_shot.scenery.sky, 0.8));
    paintWorldKey(painter, m_shot, {area.right() + 4.0, area.bottom() - fontMetrics().height() - 6.0});
    painter.setPen(withAlpha(inkOn(m_shot.scenery), 0.85));
    painter.drawText(area, Qt::AlignBottom | Qt::AlignRight, grid);
    painter.drawText(area, Qt::AlignBottom | Qt::AlignLeft,
                     fontMetrics().elidedText(hint, Qt::ElideRight,
                                              area.width() - fontMetrics().horizontalAdvance(grid + "  ")));
}

void SceneView::resizeEvent(QResizeEvent* /*event*/)
{
    m_rig.jump();
    requestPicture();
}

void SceneView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        requestPicture();
}

/// A body with very many sensors gets smaller beads, or they would hide it.
double SceneView::beadRadius() const
{
    const double sensors = m_shot.cast.empty() ? 0 : m_shot.cast.front().recording->body().sensors.size();
    return 0.75 * fontMetrics().height() * std::min(1.0, std::sqrt(16 / (sensors + 1)));
}

} // namespace zoo
