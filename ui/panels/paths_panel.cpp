#include "ui/panels/paths_panel.h"

#include "ui/support/widgets.h"

namespace zoo {

PathMap::PathMap(Lab& lab, const WorldEditor& editor, QWidget* parent)
    : PathPlot(parent), m_editor(editor), m_bench(lab.bench), m_playback(lab.playback)
{
    connect(&m_bench, &Bench::castChanged, this, &PathMap::showCast);
    connect(&m_playback, &Playback::timeChanged, this, &PathPlot::setTime);
}

void PathMap::showCast()
{
    const std::vector<TracedPath> paths = tracePaths(m_bench.cast());
    const QRectF world(QPointF(Block::kLowWall, Block::kLowWall),
                       QPointF(Block::kHighWall, Block::kHighWall));
    setPaths(paths, canDrag() ? world : boundsOf(paths));
    setToolTip(
        canDrag()
            ? "Drag the hollow square to move the block, or the hollow circle to move the creature's start."
        : canPaint() ? "Green is food, brown squares are stones, and crosses are traps. Click or drag to "
                       "paint cells. The creature then tries your puzzle."
                     : "");
}

std::optional<PathMap::Handle> PathMap::handleAt(const QPointF& point) const
{
    constexpr double kReach = 12; // Pixels.
    if (!canDrag())
        return std::nullopt;
    const Recording& trial = *m_bench.trial();
    const Start& start = trial.scenario().start;
    const Eigen::Vector3d blockNow = trial.linkPoseAt(m_playback.time(), trial.blockLink()).translation();
    const double toCreature = QLineF(point, at(start.x, start.y)).length();
    const double toBlock = std::min(QLineF(point, at(start.block.x(), start.block.y())).length(),
                                    QLineF(point, at(blockNow.x(), blockNow.y())).length());
    if (std::min(toCreature, toBlock) > kReach)
        return std::nullopt;
    return toCreature < toBlock ? Handle::Creature : Handle::Block;
}

void PathMap::paintCursor(QCPPainter& painter)
{
    if (m_painting && m_painting->terrain)
        paintTerrain(painter, *m_painting->terrain);
    PathPlot::paintCursor(painter);
    painter.setPen(QPen(accent(), 2));
    painter.setBrush(Qt::NoBrush);
    if (m_held)
        paintMarker(painter, m_pointer, m_held == Handle::Block, 6);
}

void PathMap::mousePressEvent(QMouseEvent* event)
{
    m_held = handleAt(event->position());
    if (canPaint())
        m_painting = m_bench.scenario().start;
    mouseMoveEvent(event);
}

void PathMap::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF before = std::exchange(m_pointer, QPointF(xAxis->pixelToCoord(event->position().x()),
                                                            yAxis->pixelToCoord(event->position().y())));
    setCursor(m_held                        ? Qt::ClosedHandCursor
              : handleAt(event->position()) ? Qt::OpenHandCursor
              : canPaint()                  ? Qt::CrossCursor
                                            : Qt::ArrowCursor);
    paintStroke(event->type() == QEvent::MouseMove ? before : m_pointer);
    if (m_held || m_painting)
        cursorMoved();
}

/// Every cell on the way, so that a quick stroke leaves no gaps.
void PathMap::paintStroke(const QPointF& from)
{
    const QLineF stroke(from, m_pointer);
    for (int point = 0, points = 1 + qRound(3 * stroke.length()); m_painting && point <= points; ++point) {
        const QPoint cell = stroke.pointAt(1.0 * point / points).toPoint();
        if (QRect(0, 0, Terrain::kSide, Terrain::kSide).contains(cell))
            m_painting = m_editor.painted(*m_painting, {cell.x(), cell.y()});
    }
}

void PathMap::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (const std::optional<Start> puzzle = std::exchange(m_painting, std::nullopt);
        puzzle && canPaint() && puzzle != m_bench.scenario().start)
        m_bench.setTrial(*puzzle, m_bench.trialSeconds());
    const std::optional<Handle> held = std::exchange(m_held, std::nullopt);
    if (!held || !canDrag())
        return;
    Start start = m_bench.scenario().start;
    if (held == Handle::Block) {
        start.block = {m_pointer.x(), m_pointer.y()};
    } else {
        start.x = m_pointer.x();
        start.y = m_pointer.y();
    }
    m_bench.setStart(start);
}

PathsPanel::PathsPanel(Lab& lab, const QList<QAction*>& actions, QWidget* parent) : QWidget(parent)
{
    auto* trials = new QWidget;
    auto* row = new QHBoxLayout(trials);
    row->setContentsMargins({});
    for (QAction* action : actions)
        row->addWidget(backstage(buttonFor(action)));
    row->addStretch();
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(trials);
    auto* editor = new WorldEditor(lab, actions.front());
    editor->hide();
    auto* beside = new QHBoxLayout;
    beside->addWidget(new PathMap(lab, *editor), 1);
    beside->addWidget(editor);
    layout->addLayout(beside, 1);
    connect(&lab.bench, &Bench::castChanged, trials, [trials, editor, &bench = lab.bench] {
        trials->setVisible(bench.trial() && bench.trial()->hasBlock());
        editor->setVisible(bench.trial() && bench.trial()->crossing(0));
    });
}

} // namespace zoo
