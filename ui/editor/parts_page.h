#pragma once

#include "ui/editor/part_form.h"

class QTreeWidget;

namespace zoo {

class BodyText;

/// The tree of a body's parts, the buttons that grow and prune it, and the chosen part's form.
class PartsPage : public QWidget {
    Q_OBJECT
public:
    explicit PartsPage(BodyDocument& document, QWidget* parent = nullptr);

    /// Chooses a `[[part]]` by its number.
    void select(int plan);
    int chosen() const { return m_plan; }
    /// The next body is shown with its first part chosen.
    void forgetChoice() { m_plan = 0; }

signals:
    void selected(int plan);
    void refused(const QString& reason);

private:
    QWidget* makeNameField();
    QWidget* makeClockField();
    void addLeg();
    void addLimb();
    void editText(const char* what, const std::function<void(BodyText&)>& change);
    void showTree();

    BodyDocument& m_document;
    int m_plan = 0;
    PartForm* m_form;
    QTreeWidget* m_tree;
};

} // namespace zoo
