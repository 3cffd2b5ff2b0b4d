#include "ui/tasks/block/block_ui.h"

#include "core/tasks/block/block_task.h"
#include "ui/state/lab.h"
#include "ui/support/widgets.h"
#include "ui/view/path_map.h"

namespace zoo {
namespace {

/// Where the creature and the block begin can be dragged.
class BlockMap : public PathMap {
public:
    explicit BlockMap(Bench& bench)
        : PathMap(bench, QRectF(QPointF(Block::kLowWall, Block::kLowWall),
                                QPointF(Block::kHighWall, Block::kHighWall)))
    {
        setObjectName("block map");
        setToolTip(
            "Drag the hollow square to move the block, or the hollow circle to move the creature's start.");
    }

protected:
    void paintCursor(QCPPainter& painter) override
    {
        PathPlot::paintCursor(painter);
        painter.setPen(QPen(accent(), 2));
        painter.setBrush(Qt::NoBrush);
        if (m_held)
            paintMarker(painter, m_pointer, m_held == Handle::Block, 6);
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        m_held = handleAt(event->position());
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        m_pointer = placeOf(*event);
        setCursor(m_held                        ? Qt::ClosedHandCursor
                  : handleAt(event->position()) ? Qt::OpenHandCursor
                                                : Qt::ArrowCursor);
        if (m_held)
            cursorMoved();
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override
    {
        const std::optional<Handle> held = std::exchange(m_held, std::nullopt);
        if (!held || !canDrag())
            return;
        Start start = m_bench.scenario().start;
        (held == Handle::Block ? start.block.x() : start.x) = m_pointer.x();
        (held == Handle::Block ? start.block.y() : start.y) = m_pointer.y();
        m_bench.setStart(tidiedBlockStart(start, *m_bench.subject()->experiment.body));
    }

private:
    enum class Handle { Creature, Block };

    bool canDrag() const { return m_bench.trial() && m_bench.trial()->hasBlock(); }

    std::optional<Handle> handleAt(const QPointF& point) const
    {
        constexpr double kReach = 12; // Pixels.
        if (!canDrag())
            return std::nullopt;
        const Start& start = m_bench.trial()->scenario().start;
        const Eigen::Vector3d blockNow =
            Actor{m_bench.trial(), m_bench.playback().time()}.blockPose().translation();
        const double toCreature = QLineF(point, at(start.x, start.y)).length();
        const double toBlock = std::min(QLineF(point, at(start.block.x(), start.block.y())).length(),
                                        QLineF(point, at(blockNow.x(), blockNow.y())).length());
        if (std::min(toCreature, toBlock) > kReach)
            return std::nullopt;
        return toCreature < toBlock ? Handle::Creature : Handle::Block;
    }

    std::optional<Handle> m_held;
    QPointF m_pointer; ///< m
};

class BlockUi final : public TaskUi {
public:
    Labels labels() const override
    {
        return {"Drag the block anywhere · click a bead to cut it · drag the creature to shove it", "score",
                "champion: block moved (m)"};
    }

    Start portraitStart(const Body& body) const override
    {
        return tidiedBlockStart({.x = Block::kHome - 2, .y = Block::kHome}, body);
    }

    /// The creature begins where it stands.
    std::optional<Start> propDropped(const Actor& actor, const Eigen::Vector2d& place) const override
    {
        const Eigen::Isometry3d root = actor.recording->linkPoseAt(actor.time, 0);
        return tidiedBlockStart({.x = root.translation().x(),
                                 .y = root.translation().y(),
                                 .heading = std::atan2(root(1, 0), root(0, 0)),
                                 .block = place},
                                actor.recording->body());
    }

    QWidget* makePathsPage(Lab& lab, const QList<QAction*>& actions) const override
    {
        auto* row = new QHBoxLayout;
        for (QAction* action : actions)
            row->addWidget(backstage(buttonFor(action)));
        row->addStretch();
        auto* page = new QWidget;
        QVBoxLayout* layout = panelLayout(page);
        layout->addLayout(row);
        layout->addWidget(new BlockMap(lab.bench), 1);
        return page;
    }
};

} // namespace

const TaskUi& blockUi()
{
    static const BlockUi ui;
    return ui;
}

} // namespace zoo
