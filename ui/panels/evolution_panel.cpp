#include "ui/panels/evolution_panel.h"

#include "core/dissect/typical.h"
#include "core/store/run_reader.h"
#include "core/support/text.h"
#include "ui/panels/settings_form.h"
#include "ui/picture/annotations.h"
#include "ui/plots/fitness_plot.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

namespace zoo {

EvolutionPanel::EvolutionPanel(Lab& lab, const QList<QAction*>& watching, QWidget* parent)
    : QWidget(parent), m_lab(lab), m_status(plainLabel()), m_bar(new QProgressBar)
{
    m_status->setObjectName("progress");
    m_status->setWordWrap(true);
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(6);
    auto* plot = new FitnessPlot;
    plot->setMinimumHeight(120);

    auto* statusRow = new QHBoxLayout;
    statusRow->addWidget(m_status, 1);
    auto* choices = new QWidget;
    auto* stack = new QVBoxLayout(choices);
    stack->setContentsMargins({});
    stack->setSpacing(0);
    for (QAction* action : watching) {
        QToolButton* button = buttonFor(action);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        stack->addWidget(button);
        button->setVisible(action->isEnabled());
        connect(action, &QAction::changed, button,
                [action, button] { button->setVisible(action->isEnabled()); });
    }
    statusRow->addWidget(backstage(choices));
    QVBoxLayout* layout = panelLayout(this);
    auto* form = new SettingsForm(lab.draft, lab.messages);
    layout->addWidget(backstage(form));
    layout->addLayout(statusRow);
    layout->addWidget(m_bar);
    layout->addWidget(makeAdvice());
    layout->addWidget(plot, 1);

    const auto showRun = [this, plot] {
        plot->setRun(m_lab.openRun.run());
        showProgress();
    };
    connect(&lab.openRun, &OpenRun::replaced, this, showRun);
    connect(&lab.openRun, &OpenRun::updated, this, showRun);
    connect(&lab.evolver, &Evolver::activityChanged, this, [this, form] {
        form->setEnabled(m_lab.evolver.isIdle());
        showProgress();
    });
    connect(&lab.parade, &Parade::changed, this,
            [this, plot] { plot->setMarkedGeneration(m_lab.parade.shownGeneration()); });
    connect(plot, &FitnessPlot::generationClicked, this, [this](int generation) {
        m_lab.parade.showGeneration(generation);
        m_lab.playback.setPlaying(true);
    });
    showRun();
}

/// It speaks only of a run's last champion, in its own trial, once evolution has stopped.
QLabel* EvolutionPanel::makeAdvice()
{
    QLabel* advice = plainLabel();
    advice->setObjectName("advice");
    advice->setWordWrap(true);
    advice->hide();
    const auto advise = [this, advice] {
        const Bench& bench = m_lab.bench;
        const OpenRun& open = m_lab.openRun;
        const bool applies = m_lab.evolver.isIdle() && open.hasChampions() &&
                             open.shownGeneration() == open.run()->history.back().index &&
                             bench.isSettled() && bench.isAsScored() && bench.trial();
        advice->setText(applies ? toQt(adviseOn(bench.intactTrial() ? *bench.intactTrial() : *bench.trial()))
                                : "");
        if (bench.isSettled() && bench.isAsScored() && bench.trial() && !bench.isRacing() &&
            bench.scenario().interventions.empty() && !open.isForeign() && !open.isStored()) {
            const std::optional<Outcome> outcome = bench.trial()->outcome();
            if (const std::optional<double> stored = bench.subject()->storedFitness;
                outcome && stored && outcome->fitness != *stored)
                advice->setText(toQt(kReplayDiffersNote));
        }
        advice->setHidden(advice->text().isEmpty());
    };
    connect(&m_lab.bench, &Bench::castChanged, advice, advise);
    connect(&m_lab.evolver, &Evolver::activityChanged, advice, advise);
    return advice;
}

void EvolutionPanel::showProgress()
{
    const Run* run = m_lab.openRun.run();
    m_bar->setEnabled(m_lab.evolver.activity() == Evolver::Activity::Evolving);
    if (!run) {
        m_bar->reset();
        m_status->setText("No run is open.\nEvolve (Ctrl+E) starts one.");
        return;
    }
    const Settings& settings = run->experiment.settings;
    m_bar->setRange(0, settings.lastGeneration() + 1);
    m_bar->setValue(static_cast<int>(run->history.size()));

    QString state = isExample(m_lab.openRun.name().toStdString()) ? "Stored example"
                    : m_lab.openRun.isStored()                    ? "Stored run"
                    : run->finished()                             ? "Finished"
                                                                  : "Stopped";
    if (m_lab.evolver.activity() == Evolver::Activity::Paused)
        state = "Paused";
    else if (m_lab.evolver.activity() == Evolver::Activity::Stopping)
        state = "Saving";
    else if (m_lab.evolver.activity() == Evolver::Activity::Evolving)
        state = m_lab.evolver.secondsLeft() > 0
                    ? "Evolving, " + toQt(describeDuration(m_lab.evolver.secondsLeft())) + " left"
                    : "Evolving";
    state +=
        QString(" · seed %1").arg(settings.seed) + (m_lab.openRun.isForeign() ? " · from another build" : "");

    QString reached = "Scoring the first population";
    if (!run->history.empty()) {
        const Generation& last = run->history.back();
        reached = toQt(settings.describeGeneration(last.index));
        if (!run->finished())
            reached += QString(" of %1").arg(settings.lastGeneration() * settings.unitsPerGeneration());
        reached = reached.left(1).toUpper() + reached.mid(1) + ": " +
                  toQt(settings.describeTypical(last.champion->fitness));
        int64_t diverged = 0;
        for (const Generation& generation : run->history)
            diverged += generation.effort.diverged;
        if (diverged > 0)
            reached += QString(" · %1 diverged").arg(diverged);
    }
    m_status->setText(state + "\n" + keptWithUnits(reached));
    m_status->setToolTip(literalTip(m_lab.openRun.name() + "\n" + toQt(run->command()) +
                                    (m_lab.openRun.isForeign() ? "\n" + toQt(kForeignRunNote) : "")));
}

} // namespace zoo
