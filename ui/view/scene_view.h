#pragma once

#include "ui/picture/beads.h"
#include "ui/picture/render_thread.h"
#include "ui/state/open_run.h"
#include "ui/view/camera_rig.h"

#include <QWidget>

namespace zoo {

/// The 3D view. Click a bead to cut its sensor or a limb to injure it, drag the creature to shove it or a
/// prop to move it, and drag elsewhere to orbit.
class SceneView : public QWidget {
    Q_OBJECT
public:
    SceneView(Bench& bench, const OpenRun& open, RenderThread& renderer, QWidget* parent = nullptr);

    const Viewpoint& viewpoint() const { return m_rig.viewpoint(); }
    double zoomLevel() const { return m_rig.zoomLevel(); }
    bool isFollowing() const { return m_rig.isFollowing(); }
    bool showsBeads() const { return m_beadsShown; }
    void setViewpoint(const Viewpoint& viewpoint, double zoom = 1);
    void orbit(double azimuth, double elevation); ///< rad
    void setFollowing(bool following);
    void setBeadsShown(bool shown);
    void zoom(double factor);

    /// What is on the screen now.
    const Shot& shot() const { return m_shot; }
    const std::vector<BeadPlace>& beads() const { return m_beads; }
    QStringList caption() const;
    /// Why nothing can be drawn, if that is so.
    const QString& failure() const { return m_failure; }
    /// Whether no newer picture is on its way.
    bool isStill() const { return !m_awaitingPicture; }

    QSize sizeHint() const override { return {720, 440}; }

signals:
    void pictureShown();
    /// Following or the beads have been turned on or off.
    void switched();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// A shove that is being aimed, or a prop being carried. Playback waits meanwhile.
    struct Grip {
        Hit hit;
        QPointF from;
        bool wasPlaying;
        std::shared_ptr<const Recording> trial;
    };

    void chooseFrameRate();
    void requestPicture();
    void showPicture(const QImage& picture, const Shot& shot, bool withBeads);
    void paintBeads(QPainter& painter) const;
    void paintFooter(QPainter& painter) const;
    double beadRadius() const;
    std::optional<int> beadAt(const QPointF& point) const;
    std::optional<Hit> creatureAt(const QPointF& point) const;
    std::optional<Intervention> injuryAt(const QPointF& point) const;
    void offerInjuries(const Grip& grip);
    void release(const Grip& grip, const QPointF& to);
    void shove(const Hit& hit, const QPointF& to);
    /// m. How far a prop has been moved, with the pointer there.
    Eigen::Vector3d carriedBy(const Hit& hit, const QPointF& to) const;
    void dropProp(const Hit& hit, const QPointF& to);

    Bench& m_bench;
    const OpenRun& m_open;
    RenderThread& m_renderer;
    CameraRig m_rig;
    bool m_beadsShown = true;
    bool m_software = false;
    QString m_failure;

    bool m_awaitingPicture = false;
    bool m_outdated = false;
    QImage m_picture;
    Shot m_shot;
    std::vector<BeadPlace> m_beads;
    std::weak_ptr<const Recording> m_ended; ///< The last trial whose end has been on screen.

    std::optional<QPointF> m_pointer;
    bool m_orbiting = false;
    std::optional<Grip> m_grip;
};

} // namespace zoo
