#include "ui/editor/editor_panel.h"

#include "core/body/body_file.h"
#include "core/store/body_export.h"
#include "ui/editor/source_edit.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

#include <QtWidgets>

namespace zoo {

EditorPanel::EditorPanel(Lab& lab, QWidget* parent)
    : QWidget(parent),
      m_lab(lab),
      m_parts(new PartsPage(m_document)),
      m_pages(new QTabWidget),
      m_summary(noteLabel()),
      m_verdict(plainLabel())
{
    connect(&m_document, &BodyDocument::changed, this, &EditorPanel::showDocument);
    connect(&m_document.history(), &QUndoStack::cleanChanged, this, &EditorPanel::showSummary);
    connect(&m_document, &BodyDocument::editsDisplaced, this, [this] {
        emit m_lab.messages.notice(
            "The body's file has been changed, and is shown as it is now. Undo brings back "
            "your unsaved edits.");
    });
    m_verdict->setObjectName("body verdict");
    m_verdict->setWordWrap(true);
    m_verdict->setMinimumHeight(2 * fontMetrics().height());
    m_pages->addTab(m_parts, "Parts");
    m_pages->addTab(new SourceEdit(m_document), "Text");

    QVBoxLayout* layout = panelLayout(this);
    layout->addLayout(makeFileButtons());
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_summary);
    layout->addWidget(m_verdict);
    layout->addLayout(makeCheckButtons());

    // The 3D view waits for a pause, so that a half-typed body is not simulated.
    m_typing.setSingleShot(true);
    connect(&m_typing, &QTimer::timeout, this, &EditorPanel::runCheck);
    connect(m_parts, &PartsPage::selected, this, [this](int plan) {
        if (m_active)
            m_lab.bench.inspect(plan);
    });
    connect(m_parts, &PartsPage::refused, this,
            [this](const QString& reason) { showProblem("Not changed: " + reason); });
    connect(&lab.bench, &Bench::partClicked, this, [this](int part) {
        if (const std::vector<Part>& parts = m_document.body()->parts; part < std::ssize(parts))
            m_parts->select(parts[part].plan);
        if (m_check != BodyCheck::Kind::Pose)
            m_restPose->trigger();
    });
    connect(&lab.openRun, &OpenRun::replaced, this, [this] { // Something else has been opened.
        if (!m_active)
            return;
        if (m_lab.openRun.run()) {
            m_active = false;
            emit finished();
        } else {
            afterAsking([this] { beginWith(*m_lab.draft.body(), m_lab.draft.bodyFile()); });
            m_typing.start();
        }
    });
}

QLayout* EditorPanel::makeFileButtons()
{
    const auto exportAs = [this] {
        askWhereToSave(window(), "Export the body", toQt(m_document.body()->name),
                       {"URDF (*.urdf)", "MuJoCo's MJCF (*.xml)"}, [this](const QString& path) {
                           m_lab.messages.write(path, [&] {
                               saveBody(m_document.body(), path.toStdString(), Overwrite::Yes);
                           });
                       });
    };
    QUndoStack& history = m_document.history();
    QAction* undo = makeAction(this, "Undo", "Take back the last edit", QKeySequence::Undo,
                               [&history] { history.undo(); });
    QAction* redo = makeAction(this, "Redo", "Make it again", Qt::CTRL | Qt::SHIFT | Qt::Key_Z,
                               [&history] { history.redo(); });
    const auto enable = [=, &history] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
    };
    connect(&history, &QUndoStack::indexChanged, this, enable);
    enable();

    auto* row = new QHBoxLayout;
    for (QAction* action :
         {makeAction(this, "Blank", "Begin again with a bare torso", {},
                     [this] { afterAsking([this] { m_document.begin(toQt(blankBodyText())); }); }),
          makeAction(this, "Save body",
                     "Save it as TOML. Changes that you then make in a text editor show here at once", {},
                     [this] { save(false); }),
          makeAction(this, "Save as…", "Save it under another name", {}, [this] { save(true); }),
          makeAction(this, "Export…", "Write it as URDF or MJCF", {}, exportAs)})
        row->addWidget(buttonFor(action));
    row->addStretch();
    row->addWidget(buttonFor(undo));
    row->addWidget(buttonFor(redo));
    return row;
}

QLayout* EditorPanel::makeCheckButtons()
{
    auto* row = new QHBoxLayout;
    auto* checks = new QActionGroup(this);
    const auto addCheck = [&](const QString& name, const QString& tip, BodyCheck::Kind kind) {
        QAction* action = checks->addAction(makeAction(this, name, tip, {}, [this, kind] {
            m_check = kind;
            showProblem(m_document.error());
            runCheck();
        }));
        action->setCheckable(true);
        action->setChecked(kind == m_check);
        row->addWidget(buttonFor(action));
        return action;
    };
    m_restPose = addCheck("Rest pose", "Show it still, to shape it with the mouse", BodyCheck::Kind::Pose);
    addCheck("Drop test", "Watch it drop a little, with its motors holding the rest pose",
             BodyCheck::Kind::Drop);
    addCheck("Motor sweep", "In mid air, take each motor in turn to both its stops", BodyCheck::Kind::Sweep);
    row->addStretch();
    row->addWidget(buttonFor(makeAction(
        this, "Evolve this body", "Leave the editor, and start a run with this body", {},
        [this] { evolve(); }, "evolve")));
    return row;
}

void EditorPanel::enter()
{
    m_active = true;
    m_lab.evolver.stop();
    // An evolved body is not the one that its run began with, nor that one's file.
    const bool evolved =
        m_lab.openRun.hasChampions() && m_lab.openRun.run()->history.back().champion->creature;
    const std::shared_ptr<const Body> shown =
        evolved ? m_lab.bench.subject()->experiment.body : m_lab.draft.body();
    if (!m_document.body() || !shown || m_document.body()->source != shown->source)
        afterAsking([this, evolved, body = shown ? shown : m_lab.draft.bodies().front()] {
            beginWith(*body, evolved ? QString() : m_lab.draft.bodyFile());
        });
    showDocument();
    m_parts->select(m_parts->chosen());
}

void EditorPanel::beginWith(const Body& body, const QString& path)
{
    m_parts->forgetChoice();
    if (!isShipped(body) || (!path.isEmpty() && !isShippedBodyFile(path.toStdString())))
        return m_document.begin(toQt(body.source), path);
    BodyText copy(body.source); // So that its runs are not taken for the original's.
    copy.set(BodyText::kTop, "name", quotedToml("my-" + body.name));
    if (!body.title.empty())
        copy.set(BodyText::kTop, "title", quotedToml("My " + lowerCase(body.title)));
    m_document.begin(toQt(copy.text()));
}

void EditorPanel::leave()
{
    finishTyping();
    m_lab.bench.inspect(std::nullopt);
    if (!std::exchange(m_active, false))
        return;
    const bool changed = m_document.history().count() > 0 && !m_document.body()->motors.empty();
    if (changed)
        handOver();
    else if (m_lab.openRun.run())
        m_lab.openRun.followNewest();
    else
        m_lab.opener.tryRandomBrain();
}

void EditorPanel::handOver()
{
    m_lab.draft.keepSettings(); // What the form shows is what the body was tried with.
    m_lab.opener.adopt({m_document.body(), m_document.path()});
}

void EditorPanel::evolve()
{
    if (!m_document.error().isEmpty())
        return;
    if (m_document.body()->motors.empty())
        return showProblem("It has no motors, so there is nothing to evolve. Click its side to grow legs.");
    m_active = false;
    handOver();
    emit finished();
    m_lab.evolver.evolve();
}

void EditorPanel::afterAsking(const std::function<void()>& proceed)
{
    if (!m_document.isModified())
        return proceed();
    auto* box = new QMessageBox(QMessageBox::Question, "Unsaved body",
                                QString("Save your edits of \"%1\"?").arg(toQt(m_document.body()->name)),
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window());
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box, &QDialog::finished, this, [this, proceed](int answer) {
        if (answer == QMessageBox::Save) {
            save(false, proceed);
        } else if (answer == QMessageBox::Discard) {
            m_document.history().setClean();
            proceed();
        }
    });
    box->open();
}

void EditorPanel::save(bool ask, const std::function<void()>& then)
{
    const auto saveAs = [this, then](const QString& path) {
        if (!m_lab.messages.write(path, [&] { m_document.save(path); }))
            return;
        rememberFile(path);
        if (then)
            then();
    };
    if (ask || m_document.path().isEmpty())
        askWhereToSave(window(), "Save the body as", toQt(m_document.body()->name), {"Body (*.toml)"},
                       saveAs);
    else
        saveAs(QString(m_document.path()));
}

void EditorPanel::showSummary()
{
    const Body& body = *m_document.body();
    const QString file = QFileInfo(m_document.path()).fileName();
    m_summary->setText(QString("%1 · %2 kg · %3 motors · %4 sensors")
                           .arg(file.isEmpty()            ? "Not saved yet"
                                : m_document.isModified() ? file + ", with unsaved edits"
                                                          : file,
                                QString::number(body.mass(), 'g', 3))
                           .arg(body.motors.size())
                           .arg(body.sensors.size()));
}

void EditorPanel::showDocument()
{
    const bool valid = m_document.error().isEmpty();
    showSummary();
    m_pages->setTabEnabled(0, valid);
    showProblem(m_document.error());
    m_dropping.cancel();
    if (valid)
        m_typing.start(m_pages->currentWidget() == m_parts ? 0 : 120);
}

void EditorPanel::runCheck()
{
    if (!m_active)
        return;
    const BodyCheck check(m_lab.draft.experimentWith(m_document.body()), m_check);
    m_lab.openRun.showOther({check.experiment, check.genome(),
                             std::array{"rest pose", "drop test", "motor sweep"}[static_cast<int>(m_check)],
                             std::nullopt, check.scenario});
    m_lab.playback.setPlaying(m_check != BodyCheck::Kind::Pose);
    if (m_document.error().isEmpty())
        testDrop();
}

void EditorPanel::testDrop()
{
    const BodyCheck drop(m_lab.draft.experimentWith(m_document.body()), BodyCheck::Kind::Drop);
    m_dropping.start(
        [drop](const Progress& progress) {
            Recording trial(drop.experiment, drop.genome(), drop.scenario);
            trial.record(progress.stop);
            return std::pair(toQtList(findBodyFaults(trial.body())), toQt(describeDrop(trial)));
        },
        [this](const std::pair<QStringList, QString>& found) {
            const auto& [faults, verdict] = found;
            if (!m_verdict->text().isEmpty()) // It says why an edit was refused.
                return;
            showProblem(faults.join(' '));
            m_verdict->setText((faults + QStringList{verdict}).join(' '));
        });
}

void EditorPanel::showProblem(const QString& problem)
{
    m_verdict->setText(problem);
    m_verdict->setStyleSheet(problem.isEmpty()   ? ""
                             : isDark(palette()) ? "color: #ff8a80"
                                                 : "color: #b3202c");
}

} // namespace zoo
