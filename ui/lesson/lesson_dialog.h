#pragma once

#include "ui/lesson/lesson_player.h"

#include <QDialog>

class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QPushButton;

namespace zoo {

/// Edits the open lesson's title, and its steps' words and order. Nothing is saved until it is accepted.
class LessonDialog : public QDialog {
    Q_OBJECT
public:
    LessonDialog(LessonPlayer& player, QWidget* parent);

private:
    QLayout* makeOrderButtons();
    void listSteps(int current);
    void showStep();
    void takeWords();

    Revision m_revision;
    QListWidget* m_steps;
    QLineEdit* m_title;
    QPlainTextEdit* m_text;
    QPushButton* m_save = nullptr;
};

} // namespace zoo
