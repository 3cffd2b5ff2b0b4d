#include "ui/editor/joint_marks.h"

#include "ui/support/theme.h"

namespace zoo {

JointFan::JointFan(const Body& body, const JointAxis& joint, bool selected)
    : axis(joint), anchor(body.links[joint.link].anchor), spoke(body.links[joint.link].centre - anchor)
{
    const double reach = body.bounds().diagonal().norm() * (selected ? 0.13 : 0.06);
    spoke -= axis.direction * axis.direction.dot(spoke);
    spoke = reach * (spoke.norm() > 1e-3 * reach ? spoke.normalized() : axis.direction.unitOrthogonal());
}

Eigen::Vector3d JointFan::rim(double angle) const
{
    return anchor + Eigen::AngleAxisd(angle, axis.direction) * spoke;
}

Eigen::Vector3d JointFan::axleEnd(int sign) const
{
    return anchor + sign * 0.7 * spoke.norm() * axis.direction;
}

std::vector<Eigen::Vector3d> JointFan::outline() const
{
    constexpr int kFacets = 16;
    std::vector<Eigen::Vector3d> points = {anchor};
    for (int facet = 0; facet <= kFacets; ++facet)
        points.push_back(rim(std::lerp(axis.low, axis.high, 1.0 * facet / kFacets)));
    return points;
}

void paintJointMarks(QPainter& painter, const Shot& shot, const QSizeF& size)
{
    const Actor& actor = shot.cast.front();
    const Body& body = actor.recording->body();
    for (const JointAxis& axis : body.axes) {
        const int parent = body.links[axis.link].parent;
        const bool selected =
            std::ranges::find(body.parts, axis.link, &Part::link)->plan == actor.selectedPlan;
        // Drawn as fixed in the parent, so that the limb is seen to move within its fan.
        const Eigen::Isometry3d toWorld = actor.recording->linkPoseAt(actor.time, parent) *
                                          Eigen::Translation3d(-body.links[parent].centre);
        const auto seen = [&](const Eigen::Vector3d& point) {
            const Eigen::Vector3d pixel = shot.camera.project(toWorld * point, {size.width(), size.height()});
            return QPointF(pixel.x(), pixel.y());
        };
        const JointFan fan(body, axis, selected);
        QPolygonF outline;
        std::ranges::transform(fan.outline(), std::back_inserter(outline), seen);
        const QColor colour(axis.motor ? kMotorColour : 0x0072b2);
        painter.setPen(QPen(withAlpha(colour, selected ? 1 : 0.4), 1));
        painter.setBrush(withAlpha(colour, selected ? 0.3 : 0.1));
        painter.drawPolygon(outline);
        painter.setPen(
            QPen(withAlpha(colour, selected ? 1 : 0.45), selected ? 2.5 : 1.2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(seen(fan.axleEnd(-1)), seen(fan.axleEnd(1)));
    }
}

} // namespace zoo
