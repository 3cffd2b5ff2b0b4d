#include "ui/panels/map_panel.h"

#include "ui/dialogs/plate_dialog.h"
#include "ui/export/map_figures.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QComboBox>

namespace zoo {

MapPanel::MapPanel(Lab& lab, QWidget* parent)
    : QWidget(parent),
      m_lab(lab),
      m_tour(lab.openRun, lab.bench, lab.draft, lab.evolver, lab.messages),
      m_recover(
          makeAction(this, "Recover",
                     "With an injury in place, try a few of the map's gaits to find one that still works", {},
                     [this] { m_tour.recover(); })),
      m_skip(makeAction(this, "Skip to the end", "See what the trials come to", {},
                        [this] { m_tour.finish(); })),
      m_reEvolve(
          makeAction(this, "Re-evolve",
                     "With an injury in place and no sensor cut, evolve a new gait for it from nothing", {},
                     [this] { m_tour.reEvolve(); })),
      m_plate(makeAction(this, "Plate of gaits…",
                         "A row of frames for each of the map's most different gaits", {},
                         [this] { exportPlate(); })),
      m_view(new QComboBox),
      m_note(noteLabel())
{
    m_view->setObjectName("map view");
    m_view->setToolTip("What the map shows");
    m_view->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_note->setObjectName("map note");
    m_note->setForegroundRole(QPalette::WindowText);

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_view);
    heading->addStretch();
    for (QAction* action : {m_recover, m_skip, m_reEvolve}) {
        QToolButton* button = buttonFor(action);
        heading->addWidget(button);
        connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
    }
    QVBoxLayout* layout = panelLayout(this);
    layout->addLayout(heading);
    for (ElitePlot* plot : std::array<ElitePlot*, 2>{m_cells, m_front}) {
        layout->addWidget(plot, 1);
        connect(plot, &ElitePlot::clicked, &m_tour, &MapTour::play);
        connect(plot, &ElitePlot::pointed, this, &MapPanel::showCard);
    }
    layout->addWidget(m_note);

    connect(m_view, &QComboBox::currentIndexChanged, this, [this](int view) {
        m_cells->setVisible(view < 2);
        m_front->setVisible(view == 2);
        m_cells->setColouring(view == 1 ? MapPlot::Colouring::Gait : MapPlot::Colouring::Score);
    });
    m_view->addItems({"Scores", "Gaits"});
    connect(m_recover, &QAction::triggered, this, [this] {
        m_view->setCurrentIndex(0);
        emit wanted(true);
    });
    connect(&m_tour, &MapTour::changed, this, &MapPanel::showMap);
    showMap();
}

void MapPanel::showMap()
{
    const std::shared_ptr<const EliteMap> before = std::exchange(m_map, m_tour.map());
    if (m_map != before) {
        const bool withFront = m_map && energyDescriptor(*m_map);
        const Settings settings = m_map ? m_lab.openRun.run()->experiment.settings : Settings();
        m_cells->setMap(m_map, settings);
        m_front->setMap(withFront ? m_map : nullptr, settings);
        if (!withFront)
            m_view->removeItem(2);
        else if (m_view->count() == 2)
            m_view->addItem("Speed and cost");
    }
    m_cells->setChosen(m_tour.shownCell());
    m_front->setChosen(m_tour.shownCell());
    m_plate->setVisible(m_map != nullptr);
    showRecovery();
    if (!m_map)
        m_card->dismiss();
    if (!m_map != !before)
        emit wanted(m_map != nullptr);
}

void MapPanel::showRecovery()
{
    const bool trying = m_tour.stage() == MapTour::Stage::Trying;
    m_recover->setVisible(m_map && !trying);
    m_recover->setEnabled(m_tour.isInjured() && m_tour.stage() != MapTour::Stage::Thinking);
    m_skip->setVisible(trying);
    m_reEvolve->setVisible(m_map != nullptr);
    m_reEvolve->setEnabled(m_tour.canReEvolve());

    std::vector<int> tried(m_tour.attemptsSeen());
    for (size_t attempt = 0; attempt < tried.size(); ++attempt)
        tried[attempt] = m_tour.recovery()->attempts[attempt].cell;
    m_cells->setBelief(tried.empty() ? std::vector<double>()
                                     : m_tour.recovery()->attempts[tried.size() - 1].predicted,
                       tried);
    m_note->setText(m_map ? describeProgress() : "");
}

QString MapPanel::describeProgress() const
{
    const Recovery* recovery = m_tour.recovery();
    const auto score = [&](double value) { return toQt(recovery->experiment.settings.describeScore(value)); };
    const int seen = m_tour.attemptsSeen();
    switch (m_tour.stage()) {
    case MapTour::Stage::Browsing:
        break;
    case MapTour::Stage::Thinking:
        return "Consulting the map…";
    case MapTour::Stage::Trying:
        if (seen == 0)
            return "It begins with the most promising gait.";
        return QString("Trial %1 scored %2. The best so far is %3.")
            .arg(seen)
            .arg(score(recovery->attempts[seen - 1].fitness),
                 score(std::ranges::max(std::span(recovery->attempts).first(seen), {},
                                        &Recovery::Attempt::fitness)
                           .fitness));
    case MapTour::Stage::Recovered:
        return QString("Intact %1, injured %2, %3")
            .arg(score(recovery->intact.median), score(recovery->damaged.median),
                 recovery->keepsOwnGait ? "and no better gait found"
                                        : "recovered " + score(recovery->recovered.median));
    }
    return QString("%1 of %2 cells. %3")
        .arg(m_map->elites.size())
        .arg(m_map->cellCount())
        .arg(m_tour.isInjured() ? "Click one to try it, or press Recover."
                                : "Click one to play it, or injure a limb.");
}

void MapPanel::showCard(std::optional<int> cell)
{
    const Elite* elite = cell && m_map ? m_map->find(*cell) : nullptr;
    if (!elite)
        return m_card->dismiss();
    const Run& run = *m_lab.openRun.run();
    m_card->showElite(*elite, *m_map, run.experimentOf(*run.history.back().champion), *this);
}

void MapPanel::exportPlate()
{
    const Run run = *m_lab.openRun.run();
    m_lab.playback.setPlaying(false); // The export gets the cores.
    (new PlateDialog(
         "Export a plate of gaits", toQt(run.experiment.fileStem()) + "-gaits",
         [run](const Progress& progress) { return filmContrastingGaits(run, progress); }, window()))
        ->open();
}

} // namespace zoo
