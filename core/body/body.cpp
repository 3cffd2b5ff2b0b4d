#include "core/body/body.h"

#include <algorithm>

namespace zoo {

Eigen::Matrix3d Part::centralInertia() const
{
    const Eigen::Matrix3d turn = pose.linear();
    return inertia.value_or(turn * solid.principalInertia(mass).asDiagonal() * turn.transpose());
}

double Body::mass() const
{
    double total = 0;
    for (const Part& part : parts)
        total += part.mass;
    return total;
}

int Body::sensorCount(SensorKind kind) const
{
    return static_cast<int>(std::ranges::count(sensors, kind, &Sensor::kind));
}

std::optional<int> Body::sensorOf(SensorKind kind, int partOrAxis) const
{
    for (int i = 0; i < std::ssize(sensors); ++i)
        if (sensors[i].kind == kind && sensors[i].source == partOrAxis)
            return i;
    return std::nullopt;
}

Eigen::AlignedBox3d Body::bounds() const
{
    Eigen::AlignedBox3d box;
    for (const Part& part : parts) {
        Eigen::Vector3d reach;
        for (int axis = 0; axis < 3; ++axis)
            reach[axis] = part.solid.reach(part.pose.linear().row(axis));
        box.extend(part.pose.translation() - reach).extend(part.pose.translation() + reach);
    }
    return box;
}

Eigen::Isometry3d Body::partPose(int part, const Eigen::Isometry3d& linkPose) const
{
    return linkPose * Eigen::Translation3d(-links[parts[part].link].centre) * parts[part].pose;
}

void settleBody(Body& body)
{
    const Eigen::Vector3d lift(0, 0, -body.bounds().min().z());
    for (Part& part : body.parts) {
        part.pose.pretranslate(lift);
        body.links[part.link].mass += part.mass;
        body.links[part.link].centre += part.mass * part.centreOfMass();
    }
    for (Link& link : body.links) {
        link.anchor += lift;
        link.centre /= link.mass;
    }
    for (const Part& part : body.parts) {
        Link& link = body.links[part.link];
        const Eigen::Vector3d arm = part.centreOfMass() - link.centre;
        // Stored runs rely on how this one sum rounds.
        const Eigen::Matrix3d turn = part.pose.linear();
        link.inertia +=
            turn * part.solid.principalInertia(part.inertia ? 0 : part.mass).asDiagonal() * turn.transpose() +
            part.mass * (arm.squaredNorm() * Eigen::Matrix3d::Identity() - arm * arm.transpose());
        if (part.inertia)
            link.inertia += *part.inertia;
    }
}

} // namespace zoo
