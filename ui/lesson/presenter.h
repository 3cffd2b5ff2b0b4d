#pragma once

#include "ui/support/docks.h"

namespace zoo {

/// Presentation mode: the full screen, large type, and only the panels that are asked for.
class Presenter : public QObject {
    Q_OBJECT
public:
    Presenter(QMainWindow& window, Docks& docks);

    bool isPresenting() const { return m_presenting; }
    void setPresenting(bool presenting);
    /// The window's size and place when it is not presenting.
    QByteArray usualGeometry() const { return m_presenting ? m_usualGeometry : m_window.saveGeometry(); }
    /// Brings these panels into sight. An audience sees no others.
    void showPanels(const QStringList& titles);

    /// Gives the stage back to the 3D view, once a body has been picked.
    void leaveGallery();

signals:
    void presentingChanged(bool presenting);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void enter();
    void leave();
    void fitToScreen();

    QMainWindow& m_window;
    Docks& m_docks;
    bool m_presenting = false;
    QStringList m_panels;
    QByteArray m_usualLayout;
    QByteArray m_usualGeometry;
};

} // namespace zoo
