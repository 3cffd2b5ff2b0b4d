#include "ui/tasks/river/world_editor.h"

#include "core/support/files.h"
#include "core/tasks/river/puzzle.h"
#include "core/tasks/river/stages.h"
#include "render/tasks/river/cell_colour.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

#include <QComboBox>

namespace zoo {

WorldEditor::WorldEditor(Bench& bench, Messages& messages, const QList<QAction*>& more)
    : m_bench(bench), m_messages(messages), m_stages(new QComboBox), m_brushes(new QComboBox)
{
    m_stages->setPlaceholderText("your puzzle");
    m_stages->setObjectName("stage");
    m_stages->setAccessibleName("Stage");
    m_stages->setToolTip("Replay this brain in a fresh world of any stage");
    m_stages->addItems(toQtList(stageNames()));

    m_brushes->setObjectName("brush");
    m_brushes->setAccessibleName("Brush");
    m_brushes->setToolTip("What a click or a drag on the map puts there");
    for (int kind = 0; kind < std::ssize(kCellNames); ++kind) {
        QPixmap swatch(12, 12);
        swatch.fill(cellColour(static_cast<Cell>(kind)));
        m_brushes->addItem(swatch, kCellNames[kind]);
    }
    m_brushes->addItem("creature");
    m_brushes->setCurrentIndex(static_cast<int>(Cell::Trap));

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    const auto add = [&](QWidget* widget, int row, int column) {
        widget->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        layout->addWidget(widget, row, column);
    };
    add(m_stages, 0, 0);
    add(buttonFor(
            makeAction(this, "New world", "Another world of this stage", {}, [this] { showFreshWorld(); })),
        0, 1);
    add(m_brushes, 1, 0);
    add(buttonFor(makeAction(this, "Save puzzle…", "Keep this world as a file, to open or hand out", {},
                             [this] { savePuzzle(); })),
        1, 1);
    for (int row = 0; row < more.size(); ++row)
        add(buttonFor(more[row]), row, 2);

    connect(m_stages, &QComboBox::activated, this, &WorldEditor::showFreshWorld);
    connect(&bench, &Bench::scenarioChanged, this, [this] {
        const auto* map = m_bench.scenario().start.layout.get<RiverMap>();
        if (!map)
            return;
        m_stages->setCurrentIndex(map->painted ? -1 : static_cast<int>(map->stage));
        emit m_messages.notice({}); // Any that named the last world.
    });
}

void WorldEditor::showFreshWorld()
{
    Experiment staged = m_bench.subject()->experiment;
    if (m_stages->currentIndex() >= 0)
        staged.stage = m_stages->currentIndex();
    m_bench.setStart(staged.freshStart(++m_worlds));
    emit m_messages.notice(QString("The same world on the command line: --stage %1 --seed %2")
                               .arg(m_stages->currentText())
                               .arg(m_worlds));
}

Start WorldEditor::painted(Start start, const Eigen::Vector2i& cell) const
{
    RiverMap map = mapOf(start);
    map.painted = true;
    if (m_brushes->currentIndex() == m_brushes->count() - 1) {
        start.x = cell.x();
        start.y = cell.y();
    } else {
        map.at(cell) = static_cast<Cell>(m_brushes->currentIndex());
    }
    start.layout = AnyValue(map);
    return start;
}

void WorldEditor::savePuzzle()
{
    askWhereToSave(
        window(), "Save the puzzle as", "puzzle", {"Puzzle (*.toml)"},
        [this, start = m_bench.scenario().start](const QString& path) {
            const auto write = [&](std::ostream& stream) { writePuzzle(stream, start); };
            if (m_messages.write(path, [&] { writeFile(path.toStdString(), Overwrite::Yes, write); }))
                rememberFile(path);
        });
}

} // namespace zoo
