#pragma once

#include "ui/actions/actions.h"

#include <QLabel>

namespace zoo {

/// The step's title and text, across the top of the window while a lesson is open.
class LessonBar : public QWidget {
    Q_OBJECT
public:
    LessonBar(const LessonPlayer& player, const LessonActions& actions, QWidget* parent = nullptr);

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
