#pragma once

#include "ui/picture/render_thread.h"
#include "ui/state/opener.h"

#include <QListWidget>

namespace zoo {

/// The bodies, with a picture of each. Bodies that the user opens join the end of the list. Given the
/// whole window, it shows the first ten side by side.
class GalleryPanel : public QWidget {
    Q_OBJECT
public:
    GalleryPanel(const Draft& draft, Opener& opener, RenderThread& renderer, QAction* randomBrain,
                 QWidget* parent = nullptr);

    QSize sizeHint() const override { return {106, 400}; }

signals:
    void picked();

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void add(const std::shared_ptr<const Body>& body);
    void showDraftBody();
    void fitPictures();
    void drawPictures(int firstRow);

    const Draft& m_draft;
    RenderThread& m_renderer;
    QListWidget* m_list = new QListWidget;
    bool m_isWall = false;
    int m_picturesWanted =
        0; ///< Counts the times that the pictures were begun, so that a stale series stops.
};

} // namespace zoo
