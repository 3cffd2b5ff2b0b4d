#include "ui/panels/settings_form.h"

#include "core/trial/evaluator.h"
#include "ui/panels/formula_field.h"
#include "ui/support/number_box.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace zoo {

SettingsForm::SettingsForm(Draft& draft, Messages& messages, QWidget* parent)
    : QWidget(parent), m_draft(draft), m_messages(messages)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(1);
    grid->setHorizontalSpacing(4);
    int column = 0;
    for (const Setting& setting : settingDeclarations()) {
        if (setting.advanced)
            continue;
        QWidget* field = makeField(setting);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        field->setMinimumWidth(9 * fontMetrics().height() / 2);
        QLabel* label = plainLabel(toQt(setting.label));
        label->setBuddy(field);
        grid->addWidget(label, 0, column);
        grid->addWidget(field, 1, column);
        connect(&draft, &Draft::changed, field, [this, &setting, grid, label, field, column] {
            label->setVisible(applies(setting));
            field->setVisible(applies(setting));
            grid->setColumnStretch(column, applies(setting) ? 1 : 0);
        });
        label->hide();
        field->hide();
        ++column;
    }
    QDialog* advanced = makeAdvancedDialog();
    QAction* more =
        makeAction(this, "More…", "The engine, the physics, the motors and the rest of the search", {},
                   [advanced] { advanced->open(); });
    grid->addWidget(buttonFor(more), 1, column);

    connect(&draft, &Draft::changed, this, [this, more] {
        const Settings defaults(m_draft.settings().task);
        const auto changed = [&](const Setting& setting) {
            return setting.advanced && setting.textIn(m_draft.settings()) != setting.textIn(defaults);
        };
        const auto count = std::ranges::count_if(settingDeclarations(), changed);
        more->setIconText(count == 0 ? "More…" : QString("%1 changed…").arg(count));
    });
}

QWidget* SettingsForm::makeField(const Setting& setting)
{
    QWidget* field = nullptr;
    std::function<void(const QString&)> show;
    if (setting.isFormula()) {
        auto* formula = new FormulaField(setting);
        connect(formula, &FormulaField::entered, this,
                [this, &setting](const QString& text) { change(setting, text); });
        show = [formula](const QString& text) { formula->showFormula(text); };
        field = formula;
    } else if (setting.choices.empty()) {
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
        show = [box](const QString& text) {
            if (text.toDouble() != box->value())
                box->setValue(text.toDouble());
        };
        field = box;
    } else {
        auto* box = new QComboBox;
        box->addItems(toQtList(setting.choices));
        connect(box, &QComboBox::currentTextChanged, this,
                [this, &setting](const QString& text) { change(setting, text); });
        show = [box](const QString& text) { box->setCurrentText(text); };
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
    auto* form = new QFormLayout(dialog);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->setVerticalSpacing(3);
    for (const Setting& setting : settingDeclarations()) {
        if (!setting.advanced || setting.key == "task") // That is chosen beside the body.
            continue;
        QWidget* field = makeField(setting);
        form->addRow(toQt(setting.label), field);
        connect(&m_draft, &Draft::changed, field,
                [this, &setting, form, field] { form->setRowVisible(field, applies(setting)); });
    }

    auto* threads = new QSpinBox;
    threads->setObjectName("threads");
    threads->setRange(1, availableThreads());
    threads->setValue(m_draft.threads());
    threads->setToolTip("By default one core is left to the window. It never changes the result.");
    connect(threads, &QSpinBox::valueChanged, &m_draft, &Draft::setThreads);
    form->addRow("Threads", threads);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    const auto addPreset = [&](const char* preset, const QString& label, const QString& tip) {
        QPushButton* button = buttons->addButton(label, QDialogButtonBox::ResetRole);
        button->setAutoDefault(false);
        button->setToolTip(tip);
        connect(button, &QPushButton::clicked, this, [this, preset] {
            const Experiment& now = m_draft.experiment();
            m_draft.setSettings(ExperimentRequest{now.body,
                                                  {{"task", now.settings.task},
                                                   {"preset", preset},
                                                   {"seed", std::to_string(now.settings.seed)}}}
                                    .resolve()
                                    .settings);
        });
    };
    addPreset("paper", "&Paper",
              "Set everything to the paper's values, and to ours where it gives none. For some tasks, that "
              "takes hours.");
    addPreset("quick", "&Quick", "Set everything for a smaller search than the paper's");
    auto* formula = dialog->findChild<FormulaField*>();
    connect(buttons, &QDialogButtonBox::rejected, dialog,
            [dialog, formula] { formula->isWrong() ? formula->setFocus() : dialog->accept(); });
    connect(dialog, &QDialog::finished, this, [this, formula] {
        if (formula->isWrong())
            emit m_messages.notice("That formula was not applied. The fitness is still " +
                                   toQt(m_draft.settings().fitness));
        formula->finish();
    });
    form->addRow(buttons);
    return dialog;
}

void SettingsForm::change(const Setting& setting, const QString& text)
{
    Settings settings = m_draft.settings();
    setting.assign(settings, text.toStdString(), setting.key);
    m_draft.setSettings(settings);
}

} // namespace zoo
