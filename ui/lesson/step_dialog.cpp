#include "ui/lesson/step_dialog.h"

#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"
#include "ui/view/scene_view.h"

#include "ui/picture/annotations.h"
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace zoo {
namespace {

/// After a rehearsal the form has moved on to a new seed, but it is the rehearsed run that is wanted.
Experiment experimentToRepeat(const Lab& lab)
{
    return lab.openRun.run() && !lab.openRun.isStored() ? lab.openRun.run()->experiment
                                                        : lab.draft.experiment();
}

} // namespace

StepDialog::StepDialog(LessonPlayer& player, QWidget* parent)
    : QDialog(parent),
      m_scene(player.theatre().capture()),
      m_toEvolve(experimentToRepeat(player.theatre().lab)),
      m_title(new QLineEdit),
      m_text(new QPlainTextEdit),
      m_cue(new QComboBox)
{
    setWindowTitle("Add this scene to a lesson");
    setAttribute(Qt::WA_DeleteOnClose);
    QStringList caption = player.theatre().view.caption();
    caption.removeAll("");
    m_title->setMaxLength(kLongestStepTitle);
    m_title->setText(m_scene.figure.empty() ? caption.value(0) : toQt(m_scene.figure));
    m_title->selectAll();
    m_text->setPlaceholderText("What to look for, or a question to try. It may stay empty.");
    m_text->setTabChangesFocus(true);
    m_text->setMaximumHeight(6 * fontMetrics().lineSpacing());
    m_cue->addItems({"Playing", "Paused", // In the order of Cue.
                     QString("Evolving %1 with seed %2")
                         .arg(bodyTitle(m_toEvolve), QString::number(m_toEvolve.settings.seed)),
                     "Auditing"});
    if (!m_scene.star.run.empty())
        m_cue->addItem("Telling the run's story");
    const Lab& lab = player.theatre().lab;
    m_cue->setCurrentIndex(static_cast<int>(lab.evolver.activity() == Evolver::Activity::Evolving
                                                ? Cue::Evolve
                                            : player.theatre().docks.isInSight("Audit") ? Cue::Audit
                                                                                        : m_scene.cue));
    auto* destination = new QComboBox;
    if (const Lesson* lesson = player.lesson())
        destination->addItem(QString(isShippedLesson(player.name().toStdString()) ? "A copy of “%1”" : "“%1”")
                                 .arg(toQt(lesson->title)));
    destination->addItem("A new lesson");

    auto* form = new QFormLayout(this);
    const auto addRow = [form](const QString& label, QWidget* field, const QString& tip) {
        field->setObjectName(QString(label).remove('&'));
        field->setToolTip(tip);
        form->addRow(label, field);
    };
    addRow("&Title", m_title, "The step's heading");
    addRow("Te&xt", m_text, QString("Shown above the scene. At most %1 characters").arg(kLongestStepText));
    addRow("&Begins", m_cue, "What happens when the step is reached");
    addRow("Panels", makePanelChoice(), "When presenting, only these are shown");
    addRow("At the &end of", destination, "It is saved at once, with copies of the runs that it uses");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QPushButton* add = buttons->button(QDialogButtonBox::Ok);
    add->setText("&Add");
    form->addRow(buttons);
    resize(520, 0);

    connect(m_text, &QPlainTextEdit::textChanged, this, [this, add] {
        const qsizetype excess = m_text->toPlainText().simplified().size() - kLongestStepText;
        add->setEnabled(excess <= 0);
        add->setText(excess <= 0 ? "&Add" : QString("%1 characters too long").arg(excess));
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, &player, destination] {
        using enum LessonPlayer::Destination;
        player.addStep(step(),
                       destination->currentIndex() == destination->count() - 1 ? NewLesson : OpenLesson);
        accept();
    });
}

QWidget* StepDialog::makePanelChoice()
{
    // The whole layout is seldom meant, and would leave a projector little room for the creature.
    if (m_scene.panels.size() > 2) {
        std::erase(m_scene.panels, "bodies");
        if (m_cue->currentIndex() == static_cast<int>(Cue::Evolve))
            m_scene.panels = {"evolution"};
        else
            std::erase(m_scene.panels, "evolution");
    }
    if (!m_scene.race.empty()) // The others are about one creature.
        std::erase_if(m_scene.panels,
                      [](const std::string& name) { return name != "timeline" && name != "paths"; });
    auto* choice = new QWidget;
    auto* grid = new QGridLayout(choice);
    grid->setContentsMargins({});
    for (int index = 0; const std::string& name : panelNames()) {
        auto* box = new QCheckBox(toQt(name.substr(0, 1)).toUpper() + toQt(name.substr(1)));
        box->setToolTip("Bring this panel into sight. When presenting, only the ticked ones are shown");
        box->setChecked(std::ranges::count(m_scene.panels, name) > 0);
        connect(box, &QCheckBox::toggled, this, [this, name](bool wanted) {
            std::erase(m_scene.panels, name);
            if (wanted)
                m_scene.panels.push_back(name);
        });
        grid->addWidget(box, index / 5, index % 5);
        ++index;
    }
    return choice;
}

LessonStep StepDialog::step() const
{
    LessonScene scene = m_scene;
    scene.cue = static_cast<Cue>(m_cue->currentIndex());
    if (scene.cue == Cue::Evolve)
        scene = {.star = {"random brain 1", m_toEvolve, m_toEvolve.randomGenome(1)},
                 .scenario = {.start = m_toEvolve.standardStart()},
                 .viewpoint = scene.viewpoint,
                 .zoom = scene.zoom,
                 .beads = scene.beads,
                 .panels = scene.panels,
                 .speed = scene.speed,
                 .cue = Cue::Evolve};
    return {m_title->text().toStdString(), m_text->toPlainText().simplified().toStdString(), scene};
}

} // namespace zoo
