#pragma once

#include "ui/picture/render_thread.h"
#include "ui/state/lab.h"

#include <QWidget>

class QListWidget;

namespace zoo {

/// A picture of each of the champion's ancestors, if bodies evolve. Choosing one plays it.
class FamilyPanel : public QWidget {
    Q_OBJECT
public:
    FamilyPanel(Lab& lab, RenderThread& renderer, QWidget* parent = nullptr);

    /// For the menus. It is hidden while there is no family.
    QAction* plateAction() const { return m_plate; }
    QSize sizeHint() const override { return {390, 280}; }

signals:
    /// The open run has come to have a family, or has none any more.
    void wanted(bool wanted);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showFamily();
    void fitPictures();
    void drawNextPicture();
    void markSubject();
    void play(int row);

    Lab& m_lab;
    RenderThread& m_renderer;
    QListWidget* m_list;
    QAction* m_plate;
    Creatures m_family;
    size_t m_drawn = 0; ///< So many have their pictures.
    bool m_drawing = false;
    Job m_testing;
};

} // namespace zoo
