#pragma once

#include "ui/lesson/lesson_player.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace zoo {

/// Adds what is on show to a lesson. Every field has a usable value from the start.
class StepDialog : public QDialog {
    Q_OBJECT
public:
    StepDialog(LessonPlayer& player, QWidget* parent);

private:
    QWidget* makePanelChoice();
    LessonStep step() const;

    LessonScene m_scene;
    Experiment m_toEvolve;
    QLineEdit* m_title;
    QPlainTextEdit* m_text;
    QComboBox* m_cue;
};

} // namespace zoo
