#include "ui/support/widgets.h"

#include "ui/support/job.h"
#include "ui/support/theme.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QProgressBar>

namespace zoo {

void finishTyping()
{
    if (auto* box = qobject_cast<QAbstractSpinBox*>(QApplication::focusWidget()))
        box->interpretText();
    else if (auto* line = qobject_cast<QLineEdit*>(QApplication::focusWidget()); line && line->isModified())
        emit line->editingFinished();
}

QAction* makeAction(QObject* parent, const QString& text, const QString& tip, const QKeySequence& shortcut,
                    const std::function<void()>& triggered, const char* icon)
{
    auto* action = new QAction(text, parent);
    action->setObjectName(QString(text).remove('&').remove(u'…'));
    action->setShortcut(shortcut);
    action->setToolTip(
        shortcut.isEmpty() ? tip : QString("%1 (%2)").arg(tip, shortcut.toString(QKeySequence::NativeText)));
    if (icon)
        action->setIcon(themedIcon(icon));
    QObject::connect(action, &QAction::triggered, &finishTyping);
    if (triggered)
        QObject::connect(action, &QAction::triggered, parent, triggered);
    return action;
}

QToolButton* buttonFor(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(action->icon().isNull() ? Qt::ToolButtonTextOnly
                                                       : Qt::ToolButtonTextBesideIcon);
    return button;
}

QToolButton* menuButton(QMenu& menu, const char* icon, const QString& tip)
{
    auto* button = new QToolButton;
    button->setText(menu.menuAction()->iconText() + " ");
    button->setIcon(themedIcon(icon));
    button->setToolTip(tip);
    button->setMenu(&menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

QVBoxLayout* panelLayout(QWidget* panel)
{
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(2, 3, 4, 2);
    layout->setSpacing(4);
    return layout;
}

QScrollArea* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QWidget* progressOf(const Job& job)
{
    auto* bar = new QProgressBar;
    bar->hide();
    QObject::connect(&job, &Job::progressed, bar,
                     [bar](double share) { bar->setValue(qRound(100 * share)); });
    QObject::connect(&job, &Job::busyChanged, bar, [bar](bool busy) {
        bar->setValue(0);
        bar->setVisible(busy);
    });
    return bar;
}

QWidget* backstage(QWidget* widget)
{
    widget->setProperty("backstage", true);
    return widget;
}

bool isBackstage(const QWidget& widget)
{
    return widget.property("backstage").toBool();
}

QLabel* boldLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    QFont bold; // All else about it stays the parent's.
    bold.setBold(true);
    label->setFont(bold);
    return label;
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QLabel* noteLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setWordWrap(true);
    return label;
}

void showError(QWidget* parent, const QString& message)
{
    auto* box = new QMessageBox(QMessageBox::Warning, "Zoopraxis", message, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

void askToConfirm(QWidget* parent, const QString& question, const QString& verb,
                  const std::function<void()>& proceed)
{
    auto* box = new QMessageBox(QMessageBox::Question, "Zoopraxis", question,
                                QMessageBox::Yes | QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->button(QMessageBox::Yes)->setText(verb);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box, &QDialog::finished, parent, [proceed](int answer) {
        if (answer == QMessageBox::Yes)
            proceed();
    });
    box->open();
}

void showNotes(QWidget* parent, const QString& heading, const QStringList& notes)
{
    QString text = heading + "\n";
    for (const QString& note : notes)
        text += "\n• " + note.section(": ", 0, 0);
    auto* box = new QMessageBox(QMessageBox::Information, "Zoopraxis", text, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setDetailedText(notes.join("\n\n"));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

QFont scaledFont(QFont font, double scale, QFont::Weight weight)
{
    if (font.pixelSize() > 0)
        font.setPixelSize(std::max(1, qRound(font.pixelSize() * scale)));
    else
        font.setPointSizeF(font.pointSizeF() * scale);
    font.setWeight(weight);
    return font;
}

} // namespace zoo
