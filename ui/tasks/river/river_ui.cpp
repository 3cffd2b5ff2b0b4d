#include "ui/tasks/river/river_ui.h"

#include "core/tasks/river/river_task.h"
#include "core/tasks/river/stages.h"
#include "render/tasks/river/cell_colour.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"
#include "ui/tasks/river/world_editor.h"
#include "ui/view/path_map.h"
#include <QDialog>

namespace zoo {
namespace {

/// Kinds of cell differ in shape too, for print in grey.
void paintRiverMap(QPainter& painter, const Plot& plot, const RiverMap& map)
{
    const QRectF world(plot.at(-0.5, RiverMap::kSide - 0.5), plot.at(RiverMap::kSide - 0.5, -0.5));
    painter.fillRect(world, mixed(plot.palette().base().color(), plot.palette().text().color(), 0.06));
    for (int index = 0; index < std::ssize(map.cells); ++index) {
        const Cell cell = map.cells[index];
        const Eigen::Vector2i place = RiverMap::placeOf(index);
        const auto square = [&](double half) {
            return QRectF(plot.at(place.x() - half, place.y() + half),
                          plot.at(place.x() + half, place.y() - half));
        };
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(cellColour(cell)));
        if (cell == Cell::Food) {
            painter.drawEllipse(square(0.48));
        } else if (cell == Cell::Trap) {
            painter.setPen(QPen(QColor(cellColour(cell)), square(0.13).width()));
            painter.drawLine(QLineF(square(0.35).topLeft(), square(0.35).bottomRight()));
            painter.drawLine(QLineF(square(0.35).topRight(), square(0.35).bottomLeft()));
        } else if (cell != Cell::Grass) {
            painter.drawRect(square(cell == Cell::Stone ? 0.3 : 0.52));
        }
    }
}

/// Cells can be painted, with the editor's brush.
class PuzzleMap : public PathMap {
public:
    PuzzleMap(Bench& bench, const WorldEditor& editor) : PathMap(bench), m_editor(editor)
    {
        setObjectName("river map");
        setToolTip("Orange discs are food, grey squares are stones, and crosses are traps. Click or drag to "
                   "paint cells. "
                   "The creature then tries your puzzle.");
        setCursor(Qt::CrossCursor);
        xAxis->setVisible(false); // They would take room from the cells, which are 1 m wide.
        yAxis->setVisible(false);
    }

protected:
    void paintCursor(QCPPainter& painter) override
    {
        if (m_painting)
            paintRiverMap(painter, *this, mapOf(*m_painting));
        PathPlot::paintCursor(painter);
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        if (canPaint())
            m_painting = m_bench.scenario().start;
        m_pointer = placeOf(*event);
        mouseMoveEvent(event);
    }

    /// Every cell on the way is painted, so that a quick stroke leaves no gaps.
    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (!m_painting)
            return;
        const QLineF stroke(std::exchange(m_pointer, placeOf(*event)), placeOf(*event));
        for (int point = 0, points = 1 + qRound(3 * stroke.length()); point <= points; ++point) {
            const QPoint cell = stroke.pointAt(1.0 * point / points).toPoint();
            if (QRect(0, 0, RiverMap::kSide, RiverMap::kSide).contains(cell))
                m_painting = m_editor.painted(*m_painting, {cell.x(), cell.y()});
        }
        cursorMoved();
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override
    {
        if (const std::optional<Start> puzzle = std::exchange(m_painting, std::nullopt);
            puzzle && canPaint() && puzzle != m_bench.scenario().start)
            m_bench.setStart(*puzzle);
    }

private:
    bool canPaint() const { return m_bench.trial() && m_bench.scenario().start.layout.get<RiverMap>(); }

    const WorldEditor& m_editor;
    std::optional<Start> m_painting; ///< While the button is down.
    QPointF m_pointer;               ///< m
};

class RiverUi final : public TaskUi {
public:
    QStringList describeWorld(const Actor& actor) const override
    {
        const std::shared_ptr<const Crossing> crossing = crossingOf(*actor.recording, actor.frame());
        const RiverMap& map = crossing->map();
        QStringList notes = {map.painted ? "your puzzle" : toQt(rulesOf(map.stage).name) + " stage"};
        if (crossing->fate() != Fate::Going)
            notes << toQt(fateName(crossing->fate()));
        else if (crossing->carrying())
            notes << "carrying a stone";
        return notes;
    }

    /// As it began, with any bridges that were then built.
    std::optional<Ground> groundOf(const Recording& trial) const override
    {
        RiverMap map = mapOf(trial.scenario().start);
        const RiverMap last = crossingOf(trial, trial.frameCount() - 1)->map();
        for (size_t cell = 0; cell < map.cells.size(); ++cell)
            if (last.cells[cell] == Cell::Bridge)
                map.cells[cell] = Cell::Bridge;
        return Ground{{-0.5, -0.5, RiverMap::kSide, RiverMap::kSide},
                      key(),
                      [map](QPainter& painter, const Plot& plot) { paintRiverMap(painter, plot, map); }};
    }

    std::vector<std::pair<QPen, QString>> key() const override
    {
        std::vector<std::pair<QPen, QString>> entries;
        for (const Cell cell : {Cell::Food, Cell::Stone, Cell::Trap, Cell::Water, Cell::Bridge})
            entries.emplace_back(QPen(QColor(cellColour(cell)), 8), kCellNames[static_cast<int>(cell)]);
        return entries;
    }

    QWidget* makePathsPage(Lab& lab, const QList<QAction*>& actions) const override
    {
        auto* page = new QWidget;
        auto* large = new QDialog;
        large->setWindowTitle("The river's map");
        large->resize(560, 620);
        QAction* enlarge =
            makeAction(page, "Large map", "Paint in a window of its own", {}, [large] { large->show(); });
        fill(*page, lab, {actions.front(), enlarge});
        fill(*large, lab, {actions.front()});
        large->setParent(page, Qt::Dialog);
        QObject::connect(&lab.bench, &Bench::scenarioChanged, large, [large, &bench = lab.bench] {
            if (!bench.scenario().start.layout.get<RiverMap>())
                large->hide();
        });
        return page;
    }

private:
    static void fill(QWidget& page, Lab& lab, const QList<QAction*>& actions)
    {
        auto* editor = new WorldEditor(lab.bench, lab.messages, actions);
        QVBoxLayout* layout = panelLayout(&page);
        layout->addWidget(new PuzzleMap(lab.bench, *editor), 1);
        layout->addWidget(editor);
    }
};

} // namespace

const TaskUi& riverUi()
{
    static const RiverUi ui;
    return ui;
}

} // namespace zoo
