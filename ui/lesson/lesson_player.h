#pragma once

#include "core/lesson/lesson.h"
#include "ui/lesson/presenter.h"
#include "ui/state/lab.h"

namespace zoo {

class SceneView;
class StudyPanel;

/// The parts of the window that a scene sets, and is read back from.
struct Theatre {
    Lab& lab;
    SceneView& view;
    Docks& docks;
    Presenter& presenter;
    StudyPanel& studies;
    QAction& audit;

    void stage(const LessonScene& scene) const;
    /// What is on show now. There must be a subject.
    LessonScene capture() const;
};

/// The open lesson, and the step that it is at.
class LessonPlayer : public QObject {
    Q_OBJECT
public:
    LessonPlayer(const Theatre& theatre, QObject* parent);

    const Theatre& theatre() const { return m_theatre; }
    /// Null if none is open.
    const Lesson* lesson() const { return m_lesson ? &*m_lesson : nullptr; }
    /// Its path, or a shipped name.
    const QString& name() const { return m_name; }
    int step() const { return m_step; }
    bool isSaving() const { return m_writing.isBusy(); }

    /// At a step, or at its last if it has fewer.
    void open(const QString& name, int step = 0);
    void close();
    /// Does nothing beyond either end.
    void goTo(int step);
    /// After a shipped lesson's last step comes the next lesson.
    void next();
    bool hasNext() const;
    /// Before a shipped lesson's first step comes the last of the lesson before.
    void previous();
    bool hasPrevious() const;
    /// Undoes whatever has been done since the step began.
    void restartStep();

    enum class Destination { OpenLesson, NewLesson };
    /// Saves at once. A new lesson, and the copy that a shipped one needs, go into the data folder.
    void addStep(const LessonStep& step, Destination destination);
    /// Whether a lesson is open, and is not being saved.
    bool canRevise() const { return m_lesson && !isSaving(); }
    /// Saves at once, as a copy if the lesson is a shipped one, and goes to `step`.
    void revise(const Revision& revision, int step);
    /// Moves the current step to `place`, or with none removes it.
    void moveStep(std::optional<int> place);
    /// The caller has confirmed any replacing.
    void saveAs(const QString& path);

signals:
    /// Another lesson is open, or none, or it is at another step.
    void changed();
    /// A revision has been saved.
    void revised();

private:
    /// The step whose scene is in force at this one.
    int sceneStep(int step) const;
    /// The shipped lesson this many after this one, if any.
    QString neighbour(int offset) const;
    void adopt(const Lesson& lesson, const QString& name, int step);

    Theatre m_theatre;
    Job m_reading;
    Job m_writing;
    std::optional<Lesson> m_lesson;
    QString m_name;
    int m_step = 0;
};

} // namespace zoo
