#include "ui/lesson/lesson_bar.h"

#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

#include <QEvent>

namespace zoo {

LessonBar::LessonBar(const LessonPlayer& player, const QList<QAction*>& buttons, QWidget* parent)
    : QWidget(parent), m_player(player), m_title(boldLabel()), m_text(plainLabel()), m_place(noteLabel())
{
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    m_title->setObjectName("stepTitle");
    m_title->setForegroundRole(QPalette::Link);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setObjectName("stepText");
    m_text->setWordWrap(true);
    m_text->setAlignment(Qt::AlignTop);
    m_place->setObjectName("stepPlace");
    m_place->setWordWrap(false);

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_title, 1);
    heading->addWidget(m_place);
    for (QAction* action : buttons)
        heading->addWidget(backstage(buttonFor(action)));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 4, 12, 6);
    layout->setSpacing(0);
    heading->setSpacing(6);
    layout->addLayout(heading);
    layout->addWidget(m_text);

    connect(&player, &LessonPlayer::changed, this, &LessonBar::showStep);
    showStep();
}

void LessonBar::showStep()
{
    const Lesson* lesson = m_player.lesson();
    setVisible(lesson);
    if (!lesson)
        return;
    const LessonStep& step = lesson->steps[m_player.step()];
    const QString place = QString("%1 of %2").arg(m_player.step() + 1).arg(lesson->steps.size());
    const bool inHall = isEnlarged(font());
    m_title->setText(toQt(step.title.empty() ? lesson->title : step.title));
    m_text->setText(toQt(step.text));
    m_text->setFont(inHall ? font() : scaledFont(font(), 1.15));
    m_text->setMinimumHeight(2 *
                             m_text->fontMetrics().lineSpacing()); // So that most steps leave the view still.
    m_place->setText(inHall ? place : toQt(lesson->title) + " · " + place);
}

void LessonBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        showStep();
}

} // namespace zoo
