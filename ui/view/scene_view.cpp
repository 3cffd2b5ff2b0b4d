// Drawing the 3D view. What the mouse does is in scene_view_mouse.cpp.

#include "ui/view/scene_view.h"

#include "ui/picture/annotations.h"
#include "ui/picture/task_ui.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/view/joint_marks.h"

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
    connect(&renderer, &RenderThread::started, this,
            [this](bool software) { m_bench.playback().setFrameRate(software ? 30 : 60); });
    connect(&renderer, &RenderThread::failed, this, [this](const QString& message) {
        m_failure = message;
        update();
    });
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
    if (!m_shot.cast.empty() && &m_shot.cast[0].recording->body() != &cast[0].recording->body())
        m_rig.jump();
    m_outdated = false;
    m_awaitingPicture = true;
    Shot shot{.cast = castAt(cast, m_bench.playback().time()), .scenery = sceneryFor(palette())};
    shot.cast.front().selectedPlan = m_bench.inspected();
    shot.camera = m_rig.advance(shot.cast, 1.0 * width() / height());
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
    m_beads = withBeads ? placeBeads(shot.cast.front(), shot.camera, size(), beadRadius())
                        : std::vector<BeadPlace>();
    update();
    emit pictureShown();
    if (m_outdated || (m_rig.isMoving() && !m_bench.playback().isPlaying()))
        requestPicture();
}

QStringList SceneView::caption() const
{
    const std::shared_ptr<const Recording> trial = m_bench.trial();
    if (!trial)
        return {m_bench.cast().empty() ? "" : "Race",
                m_bench.cast().empty() ? "" : "Each runs alone. Esc ends it."};
    const Subject& subject = *m_bench.subject();
    if (trial->scenario().drive != Drive::Brain)
        return {bodyTitle(trial->experiment()), subject.caption,
                m_shot.cast.empty() ? "" : describeSweep(m_shot.cast.front())};
    const std::shared_ptr<const Recording> intact = m_bench.intactTrial() ? m_bench.intactTrial() : trial;
    const std::optional<Outcome> outcome = intact->outcome();

    // Another world's score has nothing to do with the stored one, and an audience is spared both.
    const bool stored = subject.fitness && (m_bench.hasStandardStart() || !trial->hasOwnWorld()) &&
                        (m_bench.isAsScored() || !isEnlarged(font()));
    const QString origin = m_open.isStored() && m_open.shownGeneration() ? "stored " : "";
    const Settings& settings = subject.experiment.settings;
    QString score = stored ? toQt(settings.describeTypical(*subject.fitness)) : "";
    if (outcome && !stored)
        score = toQt(trial->describeScore(outcome->fitness));
    else if (outcome && intact->genome() == subject.genome && outcome->fitness != subject.storedFitness)
        score += "; this replay gives " + toQt(trial->describeScore(outcome->fitness));
    if (outcome && intact->hasOwnWorld())
        score += " (" + toQt(outcome->ending.empty() ? "out of time" : outcome->ending) + ")";
    else if (const std::string failure = intact->describeFailure(); !failure.empty())
        score += " (it " + toQt(failure) + ")";

    std::string change = describeInterventions(m_bench.scenario().interventions, subject.experiment);
    if (const std::optional<Effect>& effect = m_bench.effect(); !change.empty())
        change += ": " + (effect ? effect->describe(settings) : "trying it from many starts…");
    if (!change.empty() && m_bench.isCurrent() && !trial->outcome().value_or(Outcome()).mishap.empty())
        change += " (here it " + trial->describeFailure() + ")";
    return {bodyTitle(trial->experiment()), origin + subject.caption + (score.isEmpty() ? "" : ": " + score),
            m_shot.cast.empty() ? "" : describeWorld(m_shot.cast.front()), toQt(change)};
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
    if (m_shot.cast.front().selectedPlan)
        paintJointMarks(painter, m_shot, size());
    paintBeads(painter);
    paintShoves(painter, m_shot, size());
    if (m_grip && m_pointer)
        paintArrow(painter, m_grip->from, *m_pointer);
    paintFooter(painter);
}

void SceneView::paintBeads(QPainter& painter) const
{
    const Actor& actor = m_shot.cast.front();
    painter.setPen(QPen(palette().text(), lineWeight(font())));
    for (const BeadPlace& bead : m_beads)
        painter.drawLine(bead.anchor, bead.centre);
    const int hovered = m_pointer ? beadAt(*m_pointer).value_or(-1) : -1;
    for (int sensor = 0; sensor < std::ssize(m_beads); ++sensor)
        paintBead(painter, m_beads[sensor].centre, beadRadius() * (hovered == sensor ? 1.15 : 1),
                  beadLook(*actor.recording, actor.frame(), sensor, m_bench.selectedSensor()));
    if (hovered < 0)
        return;

    const QString text = describeSensor(actor.recording->body().sensors[hovered]) +
                         (m_bench.inspected()      ? ""
                          : m_bench.cutOf(hovered) ? ". Click to restore."
                                                   : ". Click to cut.");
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
    const QString hint = isEnlarged(font()) ? ""
                         : m_bench.inspected()
                             ? "Click a part to edit it · drag to orbit · fans show the joints' ranges"
                         : m_beads.empty() ? "Drag to orbit · scroll to zoom"
                                           : taskUi(*m_shot.cast.front().recording).labels().hint;
    if (m_shot.cast.front().recording->hasField()) // Or the landscape would hide the words.
        painter.fillRect(rect().adjusted(0, area.bottom() - fontMetrics().height() - 3, 0, 0),
                         withAlpha(m_shot.scenery.sky, 0.8));
    painter.setPen(palette().placeholderText().color());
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
