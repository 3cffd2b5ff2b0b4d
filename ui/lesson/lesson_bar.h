#pragma once

#include "ui/lesson/lesson_player.h"

#include <QLabel>

namespace zoo {

/// The step's title and text, across the top of the window while a lesson is open.
class LessonBar : public QWidget {
    Q_OBJECT
public:
    LessonBar(const LessonPlayer& player, const QList<QAction*>& buttons, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showStep();

    const LessonPlayer& m_player;
    QLabel* m_title;
    QLabel* m_text;
    QLabel* m_place;
};

} // namespace zoo
