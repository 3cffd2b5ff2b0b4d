#include "ui/lesson/lesson_dialog.h"

#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace zoo {
namespace {

QString labelOf(const Revision::Step& step, int place)
{
    return QString("%1. ").arg(place + 1) + toQt(step.title.empty() ? step.text : step.title);
}

} // namespace

LessonDialog::LessonDialog(LessonPlayer& player, QWidget* parent)
    : QDialog(parent),
      m_revision(Revision::of(*player.lesson())),
      m_steps(new QListWidget),
      m_title(new QLineEdit),
      m_text(new QPlainTextEdit)
{
    setWindowTitle("Edit the lesson");
    setAttribute(Qt::WA_DeleteOnClose);
    auto* lessonTitle = new QLineEdit(toQt(m_revision.title));
    for (QLineEdit* field : {lessonTitle, m_title})
        field->setMaxLength(kLongestStepTitle);
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setTabChangesFocus(true);
    m_text->setMaximumHeight(7 * fontMetrics().lineSpacing());

    auto* form = new QFormLayout(this);
    const auto addRow = [form](const QString& label, QWidget* field, const QString& tip) {
        field->setObjectName(QString(label).remove('&'));
        field->setToolTip(tip);
        form->addRow(label, field);
    };
    addRow("&Lesson", lessonTitle, "The whole lesson's title");
    addRow("Ste&ps", m_steps, "Choose a step to reword or move. Ctrl+L, in the window, adds one");
    form->addRow(QString(), makeOrderButtons());
    addRow("&Title", m_title, "The step's heading");
    addRow("Te&xt", m_text, QString("Shown above the scene. At most %1 characters").arg(kLongestStepText));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    m_save = buttons->button(QDialogButtonBox::Save);
    form->addRow(buttons);
    resize(600, 440);

    connect(m_steps, &QListWidget::currentRowChanged, this, &LessonDialog::showStep);
    connect(m_title, &QLineEdit::textChanged, this, &LessonDialog::takeWords);
    connect(m_text, &QPlainTextEdit::textChanged, this, &LessonDialog::takeWords);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, &player, lessonTitle] {
        m_revision.title = lessonTitle->text().simplified().toStdString();
        setEnabled(false); // It stays until the lesson is saved, so that a refusal loses no typing.
        connect(&player, &LessonPlayer::revised, this, &QDialog::accept);
        connect(&player, &LessonPlayer::changed, this, [this, &player] { setEnabled(!player.isSaving()); });
        player.revise(m_revision, m_steps->currentRow());
    });
    listSteps(player.step());
}

QLayout* LessonDialog::makeOrderButtons()
{
    auto* row = new QHBoxLayout;
    for (const auto& [name, shift] : {std::pair{"&Earlier", -1}, {"L&ater", 1}, {"&Remove", 0}}) {
        QAction* action = makeAction(
            this, name, shift == 0 ? "Take this step out" : "Move this step", {}, [this, by = shift] {
                const int step = m_steps->currentRow();
                m_revision.move(step, by == 0 ? std::nullopt : std::optional(step + by));
                listSteps(std::min(step + by, m_steps->count() - (by == 0 ? 2 : 1)));
            });
        connect(m_steps, &QListWidget::currentRowChanged, action, [this, action, by = shift](int step) {
            action->setEnabled(m_steps->count() > 1 && step + by >= 0 && step + by < m_steps->count());
        });
        row->addWidget(buttonFor(action));
    }
    row->addStretch();
    return row;
}

void LessonDialog::listSteps(int current)
{
    m_steps->setCurrentRow(-1);
    m_steps->clear();
    for (const Revision::Step& step : m_revision.steps)
        m_steps->addItem(labelOf(step, m_steps->count()));
    m_steps->setCurrentRow(current);
}

void LessonDialog::showStep()
{
    if (m_steps->currentRow() < 0)
        return;
    const Revision::Step& step = m_revision.steps[m_steps->currentRow()];
    const QSignalBlocker notATitleEdit(m_title);
    const QSignalBlocker notATextEdit(m_text);
    m_title->setText(toQt(step.title));
    m_text->setPlainText(toQt(step.text));
}

void LessonDialog::takeWords()
{
    Revision::Step& step = m_revision.steps[m_steps->currentRow()];
    step.title = m_title->text().simplified().toStdString();
    step.text = m_text->toPlainText().simplified().toStdString();
    m_steps->currentItem()->setText(labelOf(step, m_steps->currentRow()));
    const auto tooLong = std::ranges::find_if(m_revision.steps, [](const Revision::Step& each) {
        return toQt(each.text).size() > kLongestStepText;
    });
    m_save->setEnabled(tooLong == m_revision.steps.end());
    m_save->setText(m_save->isEnabled()
                        ? "&Save"
                        : QString("Step %1 is too long").arg(tooLong - m_revision.steps.begin() + 1));
}

} // namespace zoo
