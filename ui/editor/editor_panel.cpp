#include "ui/editor/editor_panel.h"

#include "core/body/body_file.h"
#include "core/store/body_export.h"
#include "core/support/input_error.h"
#include "ui/support/file_dialogs.h"
#include "ui/support/number_box.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

#include <QtWidgets>

namespace zoo {

EditorPanel::EditorPanel(Lab& lab, QWidget* parent)
    : QWidget(parent),
      m_lab(lab),
      m_form(new PartForm(m_document)),
      m_tree(new QTreeWidget),
      m_text(new QPlainTextEdit),
      m_pages(new QTabWidget),
      m_summary(noteLabel()),
      m_verdict(plainLabel())
{
    m_text->setObjectName("body text");
    m_text->setAccessibleName("The body's text");
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setTabChangesFocus(true);
    m_verdict->setObjectName("body verdict");
    m_verdict->setWordWrap(true);
    m_verdict->setMinimumHeight(2 * fontMetrics().height());
    m_pages->addTab(makePartsPage(), "Parts");
    m_pages->addTab(m_text, "Text");

    QVBoxLayout* layout = panelLayout(this);
    layout->addLayout(makeFileButtons());
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_summary);
    layout->addWidget(m_verdict);
    layout->addLayout(makeCheckButtons());

    m_typing.setSingleShot(
        true); // The 3D view waits for a pause, so that a half-typed body is not simulated.
    m_typing.setInterval(120);
    connect(&m_typing, &QTimer::timeout, this, &EditorPanel::runCheck);
    connect(m_text, &QPlainTextEdit::textChanged, this,
            [this] { m_document.edit("typing", m_text->toPlainText(), true); });
    connect(&m_document, &BodyDocument::changed, this, &EditorPanel::showDocument);
    connect(m_form, &PartForm::refused, this,
            [this](const QString& reason) { showProblem("Not changed: " + reason); });
    connect(&lab.bench(), &Bench::castChanged, this, &EditorPanel::showVerdict);
    connect(&lab.bench(), &Bench::partClicked, this, [this](int part) {
        if (const std::vector<Part>& parts = m_document.body()->parts; part < std::ssize(parts))
            select(parts[part].plan);
    });
    connect(&lab, &Lab::editedBodyWanted, this, &EditorPanel::evolve);
    connect(&lab, &Lab::runReplaced, this, [this] { // Something else has been opened.
        if (!m_active)
            return;
        if (m_lab.run()) {
            m_active = false;
            emit finished();
        } else {
            afterAsking([this] { beginWith(*m_lab.draft().body, m_lab.bodyFile()); });
            m_typing.start();
        }
    });
}

QLayout* EditorPanel::makeFileButtons()
{
    const auto exportAs = [this] {
        askWhereToSave(window(), "Export the body", toQt(m_document.body()->name),
                       {"URDF (*.urdf)", "MuJoCo's MJCF (*.xml)"}, [this](const QString& path) {
                           try {
                               saveBody(m_document.body(), path.toStdString(), Overwrite::Yes);
                               emit m_lab.notice("Wrote " + path);
                           } catch (const std::exception& error) {
                               emit m_lab.failed(error.what());
                           }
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

QWidget* EditorPanel::makePartsPage()
{
    m_tree->setObjectName("parts");
    m_tree->setAccessibleName("Parts");
    m_tree->setToolTip("Choose a part here, or click it in the 3D view");
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(10);
    m_tree->setRootIsDecorated(false);
    m_tree->setItemsExpandable(false);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            select(item->data(0, Qt::UserRole).toInt());
    });

    auto* name = new QLineEdit;
    name->setObjectName("body name");
    name->setToolTip("The body's name");
    connect(name, &QLineEdit::editingFinished, this, [this, name] {
        setTop(BodyText::kTop, "name", quotedToml(name->text().trimmed().toStdString()));
    });
    auto* clock = new NumberBox;
    clock->setObjectName("clock period");
    clock->setToolTip("The period of a sine and a cosine that the brain gets as inputs, so that it need not "
                      "find a rhythm of its own");
    clock->setRange(0, 100);
    clock->setSingleStep(0.25);
    clock->setPrefix("clock: ");
    clock->setSuffix(" s");
    clock->setSpecialValueText("no clock");
    clock->setKeyboardTracking(false);
    connect(clock, &QDoubleSpinBox::valueChanged, this, [this](double period) {
        setTop(BodyText::kSensors, "clock", period > 0 ? std::optional(tomlNumber(period)) : std::nullopt);
    });
    connect(&m_document, &BodyDocument::changed, this, [this, name, clock] {
        const QSignalBlocker notAnEdit(clock);
        name->setText(toQt(m_document.body()->name));
        clock->setValue(m_document.body()->clockPeriod);
    });

    const auto remove = [this] {
        if (m_plan == 0)
            return showProblem("The first part holds all the others, so it cannot be removed.");
        m_form->apply("removing", &PartEdit::remove);
    };
    auto* left = new QVBoxLayout;
    left->setSpacing(2);
    left->addWidget(name);
    left->addWidget(m_tree, 1);
    for (QAction* action :
         {makeAction(this, "Add a leg",
                     "A thigh and a shin, with sensors, on the chosen part. Then tick its mirrors", {},
                     [this] { grow("adding a leg", &PartEdit::addLeg, 2); }),
          makeAction(this, "Add a limb", "One jointed segment on the chosen part", {},
                     [this] { grow("adding a limb", &PartEdit::addLimb, 1); }),
          makeAction(this, "Remove", "Remove the chosen part, and all that hangs from it", {}, remove)}) {
        QToolButton* button = buttonFor(action);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        left->addWidget(button);
    }
    left->addWidget(clock);
    auto* page = new QWidget;
    auto* layout = new QHBoxLayout(page);
    layout->setContentsMargins(4, 4, 0, 4);
    layout->addLayout(left, 2);
    layout->addWidget(scrolling(m_form), 5);
    return page;
}

QLayout* EditorPanel::makeCheckButtons()
{
    auto* row = new QHBoxLayout;
    auto* checks = new QActionGroup(this);
    const auto addCheck = [&](const QString& name, const QString& tip, BodyCheck::Kind kind) {
        QAction* action = checks->addAction(makeAction(this, name, tip, {}, [this, kind] {
            m_check = kind;
            runCheck();
        }));
        action->setCheckable(true);
        action->setChecked(kind == m_check);
        row->addWidget(buttonFor(action));
    };
    addCheck("Rest pose", "Show it still, as it is built", BodyCheck::Kind::Pose);
    addCheck("Drop test", "After each edit, drop it a little with its motors holding the rest pose",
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
    m_lab.stop();
    const std::shared_ptr<const Body>& shown = m_lab.draft().body;
    if (!m_document.isModified() &&
        !(m_document.body() && shown && m_document.body()->source == shown->source))
        beginWith(shown ? *shown : *m_lab.bodies().front(), m_lab.bodyFile());
    showDocument();
}

void EditorPanel::beginWith(const Body& body, const QString& path)
{
    m_plan = 0;
    if (!isShipped(body) || (!path.isEmpty() && !isShippedBodyFile(path.toStdString())))
        return m_document.begin(toQt(body.source), path);
    BodyText copy(body.source); // So that its runs are not taken for the original's.
    copy.set(BodyText::kTop, "name", quotedToml("my-" + body.name));
    m_document.begin(toQt(copy.text()));
}

void EditorPanel::leave()
{
    m_lab.bench().inspect(std::nullopt);
    if (!std::exchange(m_active, false))
        return;
    const bool changed = m_document.history().count() > 0 && !m_document.body()->motors.empty();
    if (changed)
        m_lab.adoptBody(m_document.body(), m_document.path());
    else if (m_lab.run())
        m_lab.followNewest();
    else
        m_lab.tryRandomBrain();
}

void EditorPanel::evolve()
{
    if (!m_document.error().isEmpty())
        return;
    if (m_document.body()->motors.empty())
        return showProblem("It has no motors, so there is nothing to evolve. Add a leg.");
    m_active = false;
    m_lab.adoptBody(m_document.body(), m_document.path());
    emit finished();
    m_lab.evolve();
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
        try {
            m_document.save(path);
        } catch (const std::exception& error) {
            emit m_lab.failed(error.what());
            return;
        }
        emit m_lab.fileUsed(path);
        emit m_lab.notice("Saved as " + path);
        if (then)
            then();
    };
    if (ask || m_document.path().isEmpty())
        askWhereToSave(window(), "Save the body as", toQt(m_document.body()->name), {"Body (*.toml)"},
                       saveAs);
    else
        saveAs(QString(m_document.path()));
}

void EditorPanel::grow(const QString& label, void (PartEdit::*growth)(), int newParts)
{
    if (m_form->apply(label, growth))
        select(std::ranges::max(m_document.body()->parts, {}, &Part::plan).plan + 1 - newParts);
}

void EditorPanel::setTop(int table, const char* key, const std::optional<std::string>& value)
{
    BodyText text(m_document.body()->source);
    const std::string before = text.text();
    text.set(table, key, value);
    try {
        if (text.text() != before)
            m_document.editValidly(key, text.text(), true);
    } catch (const InputError& error) {
        showProblem("Not changed: " + QString(error.what()).section(": ", 1));
    }
}

void EditorPanel::showDocument()
{
    const Body& body = *m_document.body();
    const bool valid = m_document.error().isEmpty();
    m_summary->setText(
        QString("%1 · %2 kg · %3 motors · %4 sensors")
            .arg(m_document.path().isEmpty() ? "Not saved yet" : QFileInfo(m_document.path()).fileName(),
                 QString::number(body.mass(), 'g', 3))
            .arg(body.motors.size())
            .arg(body.sensors.size()));
    m_pages->setTabEnabled(0, valid);
    showText();
    showProblem(m_document.error());
    if (valid) {
        showTree();
        m_typing.start();
    }
}

void EditorPanel::showText()
{
    const QSignalBlocker notTyped(m_text);
    const bool typed = m_text->toPlainText() == m_document.text();
    if (!typed)
        m_text->setPlainText(m_document.text());
    QTextEdit::ExtraSelection faulty{
        QTextCursor(m_text->document()->findBlockByNumber(std::max(0, m_document.errorLine() - 1)))};
    faulty.format.setBackground(withAlpha(kCutColour, 0.25));
    faulty.format.setProperty(QTextFormat::FullWidthSelection, true);
    m_text->setExtraSelections(m_document.error().isEmpty() ? QList<QTextEdit::ExtraSelection>()
                                                            : QList{faulty});
    if (!typed && !m_document.error().isEmpty())
        m_text->setTextCursor(faulty.cursor);
}

void EditorPanel::showTree()
{
    const Body& body = *m_document.body();
    const std::vector<PartPlan> plans = readPartPlans(TomlValue::parse(body.source, {}));
    const QSignalBlocker notAChoice(m_tree);
    m_tree->clear();
    std::vector<QTreeWidgetItem*> items(plans.size());
    for (const Part& part : body.parts) {
        if (items[part.plan])
            continue;
        const auto copies = std::ranges::count(body.parts, part.plan, &Part::plan);
        items[part.plan] = new QTreeWidgetItem(
            part.parent < 0 ? m_tree->invisibleRootItem() : items[body.parts[part.parent].plan],
            {toQt(plans[part.plan].name) + (copies > 1 ? QString(" ×%1").arg(copies) : "")});
        items[part.plan]->setData(0, Qt::UserRole, part.plan);
    }
    m_tree->expandAll();
    select(m_plan < std::ssize(plans) ? m_plan : 0);
}

void EditorPanel::select(int plan)
{
    m_plan = plan;
    const QSignalBlocker notAChoice(m_tree);
    for (QTreeWidgetItemIterator item(m_tree); *item; ++item)
        if ((*item)->data(0, Qt::UserRole) == plan)
            m_tree->setCurrentItem(*item);
    m_form->showPlan(plan);
    if (m_active)
        m_lab.bench().inspect(plan);
}

void EditorPanel::runCheck()
{
    if (!m_active)
        return;
    const BodyCheck check(m_lab.experimentWith(m_document.body()), m_check);
    m_lab.showCheck({check.experiment, check.genome(),
                     std::array{"rest pose", "drop test", "motor sweep"}[static_cast<int>(m_check)],
                     std::nullopt, check.scenario});
    m_lab.playback().setPlaying(m_check != BodyCheck::Kind::Pose);
    showProblem(m_document.error());
}

void EditorPanel::showVerdict()
{
    const std::shared_ptr<const Recording> trial = m_lab.bench().trial();
    if (m_active && m_check == BodyCheck::Kind::Drop && m_verdict->text().isEmpty() &&
        m_lab.bench().isSettled() && trial && &trial->body() == m_document.body().get())
        m_verdict->setText(toQt(describeDrop(*trial)));
}

void EditorPanel::showProblem(const QString& problem)
{
    m_verdict->setText(problem);
    m_verdict->setStyleSheet(problem.isEmpty()   ? ""
                             : isDark(palette()) ? "color: #ff8a80"
                                                 : "color: #b3202c");
}

} // namespace zoo
