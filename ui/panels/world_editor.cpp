#include "ui/panels/world_editor.h"

#include "core/support/files.h"
#include "core/tasks/river/puzzle.h"
#include "core/tasks/river/stages.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

#include <QComboBox>

namespace zoo {

WorldEditor::WorldEditor(Lab& lab, QAction* asScored, QWidget* parent)
    : QWidget(parent), m_lab(lab), m_stages(new QComboBox), m_brushes(new QComboBox)
{
    m_stages->setPlaceholderText("your puzzle");
    m_stages->setObjectName("stage");
    m_stages->setAccessibleName("Stage");
    m_stages->setToolTip("Replay this brain in a fresh world of any stage");
    m_stages->addItems(toQtList(stageNames()));

    m_brushes->setObjectName("brush");
    m_brushes->setAccessibleName("Brush");
    m_brushes->setToolTip("What a click or a drag on the map puts there");
    const QStringList kinds = {"grass", "food", "stone", "water", "trap", "bridge"}; // In the order of Cell.
    for (int kind = 0; kind < kinds.size(); ++kind) {
        QPixmap swatch(12, 12);
        swatch.fill(cellColour(static_cast<Cell>(kind)));
        m_brushes->addItem(swatch, kinds[kind]);
    }
    m_brushes->addItem("creature");
    m_brushes->setCurrentIndex(static_cast<int>(Cell::Trap));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    const auto addButton = [&](QAction* action) {
        QToolButton* button = buttonFor(action);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        layout->addWidget(button);
    };
    layout->addWidget(m_stages);
    addButton(makeAction(this, "New world", "Another world of this stage", {}, [this] { showFreshWorld(); }));
    addButton(asScored);
    layout->addStretch();
    layout->addWidget(plainLabel("Paint the map with"));
    layout->addWidget(m_brushes);
    addButton(makeAction(this, "Save puzzle…", "Keep this world as a file, to open or hand out", {},
                         [this] { savePuzzle(); }));

    connect(m_stages, &QComboBox::activated, this, &WorldEditor::showFreshWorld);
    connect(&lab.bench, &Bench::scenarioChanged, this, [this] {
        const std::optional<Terrain>& terrain = m_lab.bench.scenario().start.terrain;
        if (!terrain)
            return;
        m_stages->setCurrentIndex(terrain->painted ? -1 : static_cast<int>(terrain->stage));
        emit m_lab.messages.notice({}); // Any that named the last world.
    });
}

void WorldEditor::showFreshWorld()
{
    Bench& bench = m_lab.bench;
    Experiment staged = bench.subject()->experiment;
    if (m_stages->currentIndex() >= 0)
        staged.stage = static_cast<Stage>(m_stages->currentIndex());
    bench.setTrial(staged.freshStart(++m_worlds), bench.trialSeconds());
    emit m_lab.messages.notice(QString("The same world on the command line: --stage %1 --seed %2")
                                   .arg(m_stages->currentText())
                                   .arg(m_worlds));
}

Start WorldEditor::painted(Start start, const Eigen::Vector2i& cell) const
{
    Terrain terrain = start.terrain.value_or(Terrain());
    terrain.painted = true;
    if (m_brushes->currentIndex() == m_brushes->count() - 1) {
        start.x = cell.x();
        start.y = cell.y();
    } else {
        terrain.at(cell) = static_cast<Cell>(m_brushes->currentIndex());
    }
    start.terrain = terrain;
    return start;
}

void WorldEditor::savePuzzle()
{
    askWhereToSave(
        window(), "Save the puzzle as", "puzzle", {"Puzzle (*.toml)"},
        [this, start = m_lab.bench.scenario().start](const QString& path) {
            const auto write = [&](std::ostream& stream) { writePuzzle(stream, start); };
            if (m_lab.messages.write(path, [&] { writeFile(path.toStdString(), Overwrite::Yes, write); }))
                rememberFile(path);
        });
}

} // namespace zoo
