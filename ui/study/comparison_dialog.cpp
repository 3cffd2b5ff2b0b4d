#include "ui/study/comparison_dialog.h"

#include "core/body/body_file.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "ui/state/draft.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>
#include <fmt/format.h>

namespace zoo {

ComparisonDialog::ComparisonDialog(Experiment base, std::vector<std::shared_ptr<const Body>> bodies,
                                   QWidget* parent)
    : QDialog(parent),
      m_base(std::move(base)),
      m_firstSeed(1000 * proposeSeed() + 1), // Or a whole class would make the same runs from its template.
      m_key(new QComboBox),
      m_values{new QComboBox, new QComboBox},
      m_runs(new QSpinBox),
      m_randomSearch(new QCheckBox("Random search, at the same budget")),
      m_equalMass(new QCheckBox("Both bodies at their mean mass")),
      m_verdict(noteLabel())
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle("Compare A with B");
    bodies.insert(bodies.begin(), m_base.body);
    for (const std::shared_ptr<const Body>& body : bodies) {
        if (!suits(*body, m_base.settings.task) || std::ranges::any_of(m_bodies, [&](const auto& known) {
                return known.second->source == body->source;
            }))
            continue;
        std::string name = safeFileName(body->name);
        if (!isShipped(*body) && !name.starts_with("my-"))
            name.insert(0, "my-");
        while (!m_bodies.emplace(name, body).second)
            name += "+";
        m_bodyNames << toQt(name);
    }

    m_key->addItem("Body", "body");
    for (const Setting& setting : settingsOf(m_base.settings.task))
        if (setting.key != "seed" && setting.key != "task")
            m_key->addItem(toQt(setting.label), toQt(setting.key));
    m_runs->setRange(2, 1000);
    m_runs->setValue(10);

    auto* form = new QFormLayout(this);
    form->addRow(noteLabel("All else is as in the Evolution panel. The runs save themselves, and can be "
                           "stopped and continued."));
    const auto addRow = [&](const QString& label, QWidget* field, const char* name, const QString& tip) {
        field->setObjectName(name);
        field->setToolTip(tip);
        form->addRow(label, field);
    };
    addRow("&What differs", m_key, "varied", "The one thing that A and B do not share");
    addRow("&A", m_values[0], "a", "Its value in the first condition");
    addRow("&B", m_values[1], "b", "Its value in the second");
    addRow("&Runs of each", m_runs, "runs",
           "With new seeds, which A and B share. Under four of each, no difference can be significant.");
    addRow("Controls", m_randomSearch, "randomSearch", "Shows how much of a score is evolution's doing");
    addRow("", m_equalMass, "equalMass", "Tells a body's plan apart from its weight");
    m_verdict->setMinimumSize(22 * fontMetrics().height(), 3 * fontMetrics().height());
    form->addRow(m_verdict);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_start = buttons->addButton("&Start", QDialogButtonBox::AcceptRole);
    form->addRow(buttons);

    connect(m_key, &QComboBox::currentIndexChanged, this, &ComparisonDialog::offerValues);
    for (const QComboBox* value : m_values)
        connect(value, &QComboBox::currentTextChanged, this, &ComparisonDialog::showVerdict);
    connect(m_runs, &QSpinBox::valueChanged, this, &ComparisonDialog::showVerdict);
    for (const QCheckBox* control : {m_randomSearch, m_equalMass})
        connect(control, &QCheckBox::toggled, this, &ComparisonDialog::showVerdict);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        emit planned(study());
        accept();
    });
    offerValues();
}

void ComparisonDialog::offerValues()
{
    const std::string key = m_key->currentData().toString().toStdString();
    QStringList offered = m_bodyNames;
    bool typed = false;
    if (key != "body") {
        const Setting& setting = findSetting(key, {});
        const std::string present = setting.textIn(m_base.settings);
        offered = {toQt(present)};
        typed = setting.choices.empty();
        for (const auto& [shorthand, meaning] : setting.shorthands)
            if (meaning != present)
                offered << toQt(shorthand);
        if (const std::optional<double> number = parseNumber(present))
            offered << toQt(fmt::to_string(std::min(setting.range.high, *number == 0 ? 1 : 2 * *number)));
        for (const std::string& choice : setting.choices)
            if (choice != present)
                offered << toQt(choice);
    }
    for (QComboBox* value : m_values) {
        const QSignalBlocker notYet(value);
        value->clear();
        value->setEditable(typed);
        for (const QString& item : offered) {
            const std::string title = key == "body" ? m_bodies.at(item.toStdString())->title : "";
            value->addItem(title.empty() ? item : toQt(title) + " (" + item + ")", item);
        }
        value->setCurrentIndex(value == m_values[0] || offered.size() == 1 ? 0 : 1);
    }
    m_equalMass->setEnabled(key == "body");
    showVerdict();
}

Study ComparisonDialog::study() const
{
    const std::string key = m_key->currentData().toString().toStdString();
    const auto chosen = [](const QComboBox* value) {
        return (value->isEditable() ? value->currentText() : value->currentData().toString())
            .trimmed()
            .toStdString();
    };
    const std::string a = chosen(m_values[0]);
    const std::string b = chosen(m_values[1]);
    if (a == b)
        throw InputError("B", "is the same as A", "Change one.");
    if (Settings trial = m_base.settings; key != "body") {
        findSetting(key, {}).assign(trial, a, "A");
        findSetting(key, {}).assign(trial, b, "B");
    }

    const std::string ownBody = m_bodyNames.front().toStdString();
    StudyText text{fmt::format(
        "format = 1\ntitle = {}\nruns = {}\nfirst_seed = {}\nrandom_search = {}\nequal_mass = "
        "{}\n\n[vary]\n{} = "
        "[{}, {}]\n\n[settings]\ntask = \"{}\"\n",
        quotedToml(key == "body" ? fmt::format("{} against {}", a, b)
                                 : fmt::format("{}: {} {} against {}", ownBody, key, a, b)),
        m_runs->value(), m_firstSeed, m_randomSearch->isChecked(), key == "body" && m_equalMass->isChecked(),
        key, quotedToml(a), quotedToml(b), m_base.settings.task)};
    for (const std::string& name : key == "body" ? std::vector{a, b} : std::vector{ownBody})
        text.bodies[name] = m_bodies.at(name)->source;
    if (key != "body")
        text.source += fmt::format("body = {}\n", quotedToml(ownBody));
    for (Assignment change : m_base.changes()) {
        if (change.key == "steps" && key == "step") // So that both trials last as long.
            change = {"seconds", findSetting("seconds", {}).textIn(m_base.settings)};
        if (change.key != "seed" && change.key != key)
            text.source += fmt::format("{} = {}\n", change.key, quotedToml(change.text));
    }
    return parseStudy(std::move(text), "The comparison");
}

void ComparisonDialog::showVerdict()
{
    try {
        const Study planned = study();
        m_verdict->setText(QString("%1 runs in all, each to %2.")
                               .arg(planned.runCount())
                               .arg(toQt(m_base.settings.describeGeneration(
                                   planned.conditions.back().experiment.settings.lastGeneration()))));
        m_start->setEnabled(true);
    } catch (const InputError& error) {
        m_verdict->setText(error.what());
        m_start->setEnabled(false);
    }
}

} // namespace zoo
