#include "ui/view/joint_marks.h"

#include "ui/support/theme.h"

namespace zoo {

void paintJointMarks(QPainter& painter, const Shot& shot, const QSizeF& size)
{
    constexpr int kFacets = 16;
    const Actor& actor = shot.cast.front();
    const Body& body = actor.recording->body();
    for (const JointAxis& axis : body.axes) {
        const Link& link = body.links[axis.link];
        const Part& part = *std::ranges::find(body.parts, axis.link, &Part::link);
        const bool selected = part.plan == actor.selectedPlan;
        // Drawn as fixed in the parent, so that the limb is seen to move within its fan.
        const Eigen::Isometry3d toWorld = actor.recording->linkPoseAt(actor.time, link.parent) *
                                          Eigen::Translation3d(link.anchor - body.links[link.parent].centre);
        const auto seen = [&](const Eigen::Vector3d& point) {
            const Eigen::Vector3d pixel = shot.camera.project(toWorld * point, {size.width(), size.height()});
            return QPointF(pixel.x(), pixel.y());
        };
        const double reach = body.bounds().diagonal().norm() * (selected ? 0.13 : 0.07);
        Eigen::Vector3d limb = link.centre - link.anchor;
        limb -= axis.direction * axis.direction.dot(limb);
        limb = reach * (limb.norm() > 1e-3 * reach ? limb.normalized() : axis.direction.unitOrthogonal());

        QPolygonF fan{seen({0, 0, 0})};
        for (int facet = 0; facet <= kFacets; ++facet)
            fan << seen(
                Eigen::AngleAxisd(std::lerp(axis.low, axis.high, 1.0 * facet / kFacets), axis.direction) *
                limb);
        const QColor colour(axis.motor ? 0xd55e00 : 0x0072b2);
        painter.setPen(QPen(withAlpha(colour, selected ? 1 : 0.5), 1));
        painter.setBrush(withAlpha(colour, selected ? 0.3 : 0.12));
        painter.drawPolygon(fan);
        painter.setPen(
            QPen(withAlpha(colour, selected ? 1 : 0.6), selected ? 3 : 1.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(seen(-0.6 * reach * axis.direction), seen(0.6 * reach * axis.direction));
    }
}

} // namespace zoo
