#include "ui/panels/settings_form.h"

#include "core/store/documents.h"
#include "core/trial/evaluator.h"
#include "ui/panels/formula_field.h"
#include "ui/support/number_box.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QPushButton>
#include <QSpinBox>

namespace zoo {
namespace {

bool isInSight(const Setting& setting)
{
    return setting.isFormula() || setting.key == "search" || setting.key == "terrain" ||
           setting.key == "evolve_body";
}

/// In a student's words.
QString choiceLabel(const Setting& setting, const std::string& choice)
{
    static const std::map<std::string, QString> labels = {{"cma-es", "Adaptive"},
                                                          {"evolution", "Breeding"},
                                                          {"map-elites", "Map of gaits"},
                                                          {"random", "Guessing"},
                                                          {"no", "No"},
                                                          {"size", "In size"},
                                                          {"shape", "In shape"},
                                                          {"flat", "Flat"},
                                                          {"rough", "Rough"},
                                                          {"steps", "Steps"},
                                                          {"slope", "Slope"}};
    return isInSight(setting) && labels.contains(choice) ? labels.at(choice) : toQt(choice);
}

} // namespace

SettingsForm::SettingsForm(Draft& draft, Messages& messages, QWidget* parent)
    : QWidget(parent), m_draft(draft), m_messages(messages)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(1);
    grid->setHorizontalSpacing(4);
    struct Choice {
        const Setting* setting;
        QWidget* box;
    };
    std::vector<Choice> choices;
    for (const Setting& setting : settingDeclarations()) {
        if (!isInSight(setting))
            continue;
        QWidget* field = makeChoice(setting);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        field->setMinimumWidth(9 * fontMetrics().height() / 2);
        QLabel* label = plainLabel(field->accessibleName());
        label->setBuddy(field);
        auto* box = new QWidget(this);
        auto* column = new QVBoxLayout(box);
        column->setContentsMargins({});
        column->setSpacing(1);
        column->addWidget(label);
        column->addWidget(field);
        box->hide();
        choices.push_back({&setting, box});
    }
    QDialog* advanced = makeAdvancedDialog();
    QAction* more =
        makeAction(this, "More…", "The seed, the length of the search, the physics and the motors", {},
                   [advanced] { advanced->open(); });
    QToolButton* button = buttonFor(more);
    grid->addWidget(button, 0, 2);
    // Those that apply stand two to a row.
    connect(&draft, &Draft::changed, this, [this, grid, choices, button] {
        int place = 0;
        for (const auto& [setting, box] : choices) {
            box->setVisible(applies(*setting));
            grid->removeWidget(box);
            if (applies(*setting)) {
                grid->addWidget(box, place / 2, place % 2);
                grid->setColumnStretch(place++ % 2, 1);
            }
        }
        grid->removeWidget(button);
        grid->addWidget(button, std::max(0, place - 1) / 2, 2, Qt::AlignBottom);
    });

    connect(&draft, &Draft::changed, this, [this, more] {
        Settings defaults(m_draft.settings().task);
        if (m_draft.body())
            exchangeBodySettings(defaults, nullptr, *m_draft.body());
        const auto changed = [&](const Setting& setting) {
            const std::string text = setting.textIn(m_draft.settings());
            return !isInSight(setting) && !setting.isDerived() && setting.key != "seed" &&
                   text != setting.textIn(defaults) && applies(setting);
        };
        const auto count = std::ranges::count_if(settingDeclarations(), changed);
        more->setIconText(count == 0 ? "More…" : QString("%1 changed…").arg(count));
        const std::string note = m_draft.body() ? m_draft.experiment().engineNote() : "";
        if (std::exchange(m_engineNote, note) != note && !note.empty())
            emit m_messages.notice(toQt(note));
    });
}

/// Among a setting's choices, or among the goals that name its formulas.
QWidget* SettingsForm::makeChoice(const Setting& setting)
{
    auto* box = new QComboBox;
    for (const std::string& choice : setting.choices)
        box->addItem(setting.isFreeText() ? toQt(choice) : choiceLabel(setting, choice), toQt(choice));
    for (const auto& [goal, formula] : setting.shorthands)
        box->addItem(toQt(goal).left(1).toUpper() + toQt(goal).mid(1), toQt(formula));
    box->setPlaceholderText(setting.isFormula() ? "Your formula" : "Your own");
    box->setObjectName(setting.isFormula() ? "goal"
                                           : toQt(setting.key + (setting.isFreeText() ? " choice" : "")));
    box->setAccessibleName(setting.isFormula() ? "Goal" : toQt(setting.label));
    box->setToolTip(literalTip(setting.isFormula() ? "What to evolve for. Its formula is under More."
                                                   : toQt(setting.help)));
    connect(box, &QComboBox::currentIndexChanged, this, [this, &setting, box](int index) {
        if (index >= 0)
            change(setting, box->currentData().toString());
    });
    const auto update = [this, &setting, box] {
        const QSignalBlocker notAnEdit(box);
        box->setCurrentIndex(box->findData(toQt(setting.textIn(m_draft.settings()))));
    };
    connect(&m_draft, &Draft::changed, box, update);
    update();
    return box;
}

QWidget* SettingsForm::makeField(const Setting& setting)
{
    if (!setting.choices.empty() && !setting.isFreeText())
        return makeChoice(setting);
    QWidget* field = nullptr;
    std::function<void(const QString&)> show;
    if (setting.isFreeText()) {
        auto* formula = new FormulaField(setting);
        connect(formula, &FormulaField::entered, this,
                [this, &setting](const QString& text) { change(setting, text); });
        show = [formula](const QString& text) { formula->showFormula(text); };
        field = formula;
    } else {
        auto* box = new NumberBox;
        const bool whole = std::holds_alternative<int Settings::*>(setting.member);
        box->setDecimals(whole ? 0 : 12);
        box->setStepType(whole ? QAbstractSpinBox::DefaultStepType
                               : QAbstractSpinBox::AdaptiveDecimalStepType);
        box->setRange(setting.range.low, setting.range.high);
        box->setSuffix(setting.range.unit.empty() ? "" : " " + toQt(setting.range.unit));
        // Applied as it is typed, so that pressing Evolve straight away uses what the field shows.
        connect(box, &QDoubleSpinBox::valueChanged, this,
                [this, &setting, box](double value) { change(setting, box->textFromValue(value)); });
        show = [this, &setting, box](const QString& text) {
            // A length stays as it was typed, though the trial takes a whole number of steps.
            const double slack = setting.isDerived() ? 0.501 * m_draft.settings().step : 0;
            if (std::abs(text.toDouble() - box->value()) > slack)
                box->setValue(text.toDouble());
        };
        field = box;
    }
    field->setObjectName(toQt(setting.key));
    field->setAccessibleName(toQt(setting.label));
    field->setToolTip(literalTip(toQt(setting.help)));
    const auto update = [this, &setting, field, show] {
        const QSignalBlocker notAnEdit(field);
        show(toQt(setting.textIn(m_draft.settings())));
    };
    connect(&m_draft, &Draft::changed, field, update);
    update();
    return field;
}

QDialog* SettingsForm::makeAdvancedDialog()
{
    auto* dialog = new QDialog(this);
    dialog->setObjectName("settings");
    dialog->setWindowTitle("Settings");
    auto* page = new QGridLayout(dialog);
    page->setSizeConstraint(QLayout::SetFixedSize);
    page->setHorizontalSpacing(24);
    page->setVerticalSpacing(10);
    const auto addForm = [page](int row, int column, int span) {
        auto* form = new QGridLayout;
        form->setVerticalSpacing(3);
        form->setHorizontalSpacing(8);

        page->addLayout(form, row, column, 1, span, Qt::AlignTop);
        return form;
    };
    const auto addRow = [](QGridLayout* form, const QString& text, QWidget* field) {
        QLabel* label = plainLabel(text);
        label->setBuddy(field);
        const int row = form->rowCount();
        form->addWidget(label, row, 0);
        form->addWidget(field, row, 1);
        return label;
    };
    QGridLayout* scoring = addForm(0, 0, 2);
    QGridLayout* search = addForm(1, 0, 1);
    QGridLayout* world = addForm(1, 1, 1);
    search->addWidget(boldLabel("The search"), 0, 0);
    world->addWidget(boldLabel("The world"), 0, 0);
    for (const Setting& setting : settingDeclarations()) {
        if (setting.key == "task" ||
            (isInSight(setting) && !setting.isFreeText())) // A task goes with a body.
            continue;
        QWidget* field = makeField(setting);
        QGridLayout* form = setting.isFreeText() ? scoring : setting.changesAReplay() ? world : search;
        if (setting.isFreeText()) {
            auto* row = new QHBoxLayout;
            row->addWidget(makeChoice(setting), 0, Qt::AlignTop);
            row->addWidget(field, 1);
            field = new QWidget;
            field->setLayout(row);
            row->setContentsMargins({});
        } else {
            field->setFixedWidth(8 * fontMetrics().height());
        }
        QLabel* label = addRow(form, setting.isFormula() ? "Goal" : toQt(setting.label), field);
        connect(&m_draft, &Draft::changed, field, [this, &setting, label, field] {
            label->setVisible(applies(setting));
            field->setVisible(applies(setting));
        });
    }

    auto* threads = new QSpinBox;
    threads->setObjectName("threads");
    threads->setRange(1, availableThreads());
    threads->setValue(m_draft.threads());
    threads->setToolTip("By default one core is left to the window. It never changes the result.");
    connect(threads, &QSpinBox::valueChanged, &m_draft, &Draft::setThreads);
    addRow(search, "Threads", threads);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    const auto addPreset = [&](const char* preset, const QString& label, const QString& tip) {
        QPushButton* button = buttons->addButton(label, QDialogButtonBox::ResetRole);
        button->setAutoDefault(false);
        button->setToolTip(tip);
        connect(button, &QPushButton::clicked, this, [this, preset] {
            const Experiment& now = m_draft.experiment();
            ExperimentRequest request{
                now.body, {{"task", now.settings.task}, {"seed", std::to_string(now.settings.seed)}}};
            if (preset)
                request.assignments.push_back({"preset", preset});
            m_draft.setSettings(request.resolve().settings);
        });
    };
    addPreset(nullptr, "&Default", "Put everything but the seed back as it was at first");
    addPreset("paper", "&Paper",
              "Set everything to the paper's values, and to ours where it gives none. For some tasks, that "
              "takes hours.");
    addPreset("quick", "&Quick", "Set everything for a smaller search");
    const QList<FormulaField*> formulas = dialog->findChildren<FormulaField*>();
    connect(buttons, &QDialogButtonBox::rejected, dialog, [dialog, formulas] {
        const auto wrong = std::ranges::find_if(formulas, &FormulaField::isWrong);
        wrong != formulas.end() ? (*wrong)->setFocus() : dialog->accept();
    });
    connect(dialog, &QDialog::finished, this, [this, formulas] {
        for (FormulaField* formula : formulas) {
            if (formula->isWrong())
                emit m_messages.notice(
                    "That was not applied. The " + formula->objectName() + " is still " +
                    toQt(findSetting(formula->objectName().toStdString(), {}).textIn(m_draft.settings())));
            formula->finish();
        }
    });
    page->addWidget(buttons, 2, 0, 1, 2);
    return dialog;
}

void SettingsForm::change(const Setting& setting, const QString& text)
{
    Settings settings = m_draft.settings();
    if (!applies(setting))
        return;
    settings.set(setting.key, text.toStdString(), setting.key);
    if (setting.key == "step") // From the field, or each digit typed would round the length again.
        settings.set("seconds",
                     QString::number(findChild<QDoubleSpinBox*>("seconds")->value(), 'g', 12).toStdString());
    m_draft.setSettings(settings);
}

} // namespace zoo
