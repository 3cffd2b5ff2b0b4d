#pragma once

#include "core/dissect/body_checks.h"
#include "ui/editor/parts_page.h"
#include "ui/state/lab.h"

class QLabel;
class QTabWidget;

namespace zoo {

/// The body editor: a tree of parts with a form, or the text, and checks that play in the 3D view.
class EditorPanel : public QWidget {
    Q_OBJECT
public:
    explicit EditorPanel(Lab& lab, QWidget* parent = nullptr);

    BodyDocument& document() { return m_document; }
    /// Takes over the 3D view. It begins with the body that is on show, unless the user keeps another's
    /// edits.
    void enter();
    /// Hands the body to the lab, if it can be evolved. Unsaved edits stay.
    void leave();
    /// Calls `proceed` once any edits are saved, or the user has given them up.
    void afterAsking(const std::function<void()>& proceed);
    /// Asks where, if `ask` or if the body has no file yet.
    void save(bool ask, const std::function<void()>& then = {});
    /// Leaves, and starts a run with the body.
    void evolve();

signals:
    /// It has done its work, and can be left.
    void finished();

private:
    QLayout* makeFileButtons();
    QLayout* makeCheckButtons();
    void beginWith(const Body& body, const QString& path);
    void handOver();

    void showSummary();
    void showDocument();
    void runCheck();
    void testDrop();
    void showProblem(const QString& problem);

    Lab& m_lab;
    BodyDocument m_document;
    bool m_active = false;
    BodyCheck::Kind m_check = BodyCheck::Kind::Pose;
    PartsPage* m_parts;
    QTabWidget* m_pages;
    QLabel* m_summary;
    QLabel* m_verdict;
    QAction* m_restPose = nullptr;
    QTimer m_typing;
    Job m_dropping;
};

} // namespace zoo
