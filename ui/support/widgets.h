#pragma once

#include <QAction>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

#include <functional>

namespace zoo {

class Job;

/// Applies what has been typed in the field that has the keyboard. Keys and tool buttons do not take the
/// focus, so the field would not otherwise hear of them. Every action calls this first.
void finishTyping();

/// An action whose tooltip shows its shortcut. Its object name is its text, less any & and ellipsis.
QAction* makeAction(QObject* parent, const QString& text, const QString& tip,
                    const QKeySequence& shortcut = {}, const std::function<void()>& triggered = {},
                    const char* icon = nullptr);

/// A button that shows an action's text beside its icon, and can be reached by Tab.
QToolButton* buttonFor(QAction* action);

/// A toolbar button that opens a menu.
QToolButton* menuButton(QMenu& menu, const char* icon, const QString& tip);

/// A panel's layout, with the usual margins.
QVBoxLayout* panelLayout(QWidget* panel);
/// Lets a widget scroll when there is less room than its minimum height.
QScrollArea* scrolling(QWidget* content);
/// A progress bar that shows only while the job is busy.
QWidget* progressOf(const Job& job);

/// Marks a control that an audience need not see, so that presenting hides it.
QWidget* backstage(QWidget* widget);
bool isBackstage(const QWidget& widget);

/// A label that never takes its text for HTML.
QLabel* plainLabel(const QString& text = {});
QLabel* boldLabel(const QString& text = {});
/// The same, in the secondary colour and wrapped.
QLabel* noteLabel(const QString& text = {});

/// Shows a message without blocking, so that playback and evolution carry on behind it.
void showError(QWidget* parent, const QString& message);

/// Asks without blocking, and calls `proceed` unless the user cancels. `verb` is on its button.
void askToConfirm(QWidget* parent, const QString& question, const QString& verb,
                  const std::function<void()>& proceed);

/// Like `showError`, for notes of the form "What: which". The whats are shown, and the rest is under Details.
void showNotes(QWidget* parent, const QString& heading, const QStringList& notes);

QFont scaledFont(QFont font, double scale, QFont::Weight weight = QFont::Normal);

} // namespace zoo
