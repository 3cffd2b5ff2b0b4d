#pragma once

#include "ui/editor/body_document.h"
#include "ui/editor/handles.h"
#include "ui/view/scene_view.h"

class QCheckBox;

namespace zoo {

/// Lies over the 3D view while a body is edited, and takes the mouse: click the chosen part to grow a limb,
/// and drag a handle to shape one.
class Modeller : public QWidget {
    Q_OBJECT
public:
    Modeller(BodyDocument& document, Bench& bench, SceneView& view, RenderThread& renderer);

    /// What is on the screen, if that is the document's body at rest.
    const std::optional<ModelView>& model() const { return m_model; }
    std::vector<Handle> handles() const;
    /// What a click or a drag at the pointer would do.
    QString hint() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Drag {
        ModelView before;
        Handle handle;
        QPointF from;
        bool moved = false;
    };

    void setActive(bool active);
    void takeUpView();
    void requestPicture();
    int chosenPart() const;
    void pointAt(const QPointF& pixel, Qt::KeyboardModifiers keys);
    /// Shows a body that the view does not have yet. Returns false if the text is not a body's.
    bool preview(const ModelView& before, const std::string& text);
    void commit(const QString& label);
    void paintBud(QPainter& painter) const;
    void paintNote(QPainter& painter, const QString& text, const QPointF& centre) const;

    BodyDocument& m_document;
    Bench& m_bench;
    SceneView& m_view;
    RenderThread& m_renderer;
    QCheckBox* m_mirror;
    bool m_hadBeads = true;

    std::optional<ModelView> m_model;
    // The view waits for a trial and moves its camera with the body, so from the start of a drag until it has
    // caught up, the modeller shows pictures of its own.
    bool m_drafting = false;
    bool m_awaitingPicture = false;
    bool m_outdated = false;
    QImage m_picture;

    int m_lastPart = -1; ///< Of the chosen part's copies, the one that was last clicked has the handles.
    QPointF m_pointer;
    std::optional<Handle> m_hovered;
    /// The body that a click would make.
    struct Bud {
        std::shared_ptr<const Body> body;
        QString name;
    };
    std::optional<Bud> m_bud;
    std::optional<Drag> m_drag;
    bool m_orbiting = false;
};

} // namespace zoo
