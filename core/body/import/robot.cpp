#include "core/body/import/robot.h"

#include "core/support/units.h"

namespace zoo {

Inertial Inertial::of(const Solid& solid, const Eigen::Isometry3d& pose, double mass)
{
    return Inertial{.mass = mass, .inertia = solid.principalInertia(mass).asDiagonal()}.moved(pose);
}

Inertial Inertial::moved(const Eigen::Isometry3d& motion) const
{
    return {mass, motion * centre, motion.linear() * inertia * motion.linear().transpose()};
}

Inertial& Inertial::operator+=(const Inertial& more)
{
    if (more.mass <= 0)
        return *this;
    const Eigen::Vector3d apart = more.centre - centre;
    const double share = more.mass / (mass + more.mass);
    inertia += more.inertia +
               mass * share * (apart.squaredNorm() * Eigen::Matrix3d::Identity() - apart * apart.transpose());
    centre += share * apart;
    mass += more.mass;
    return *this;
}

Inertial Robot::Link::weight() const
{
    if (inertial)
        return *inertial;
    Inertial sum{.centre = origin};
    for (const Geom& geom : geoms)
        sum += Inertial::of(geom.solid, geom.pose, geom.mass);
    return sum;
}

std::vector<int> Robot::childrenOf(int link) const
{
    std::vector<int> children;
    for (int child = link + 1; child < std::ssize(links); ++child)
        if (links[child].parent == link)
            children.push_back(child);
    return children;
}

int Robot::subtreeEnd(int link) const
{
    int end = link + 1;
    while (end < std::ssize(links) && links[end].parent >= link)
        ++end;
    return end;
}

Inertial Robot::weight() const
{
    Inertial sum;
    for (const Link& link : links)
        sum += link.weight();
    return sum;
}

double Robot::size() const
{
    Body outline;
    for (const Link& link : links) {
        for (const Geom& geom : link.geoms)
            outline.parts.push_back({.solid = geom.solid, .pose = geom.pose});
        if (link.geoms.empty())
            outline.parts.push_back({.pose = Eigen::Isometry3d(Eigen::Translation3d(link.weight().centre))});
    }
    return std::max(0.01, outline.bounds().diagonal().norm());
}

int Robot::add(Link link, const std::vector<Joint>& joints)
{
    for (size_t index = 0; index + 1 < joints.size(); ++index) {
        const Joint& joint = joints[index];
        links.push_back({.name = joint.axis.name,
                         .where = joint.where,
                         .parent = link.parent,
                         .origin = joint.anchor,
                         .joints = {joint},
                         .implied = true});
        link.parent = static_cast<int>(links.size()) - 1;
    }
    if (!joints.empty())
        link.joints = {joints.back()};
    links.push_back(std::move(link));
    return static_cast<int>(links.size()) - 1;
}

void Robot::move(int link, const Eigen::Isometry3d& motion)
{
    for (const int end = subtreeEnd(link); link < end; ++link) {
        Link& moved = links[link];
        moved.origin = motion * moved.origin;
        for (Joint& joint : moved.joints) {
            joint.anchor = motion * joint.anchor;
            joint.axis.direction = motion.linear() * joint.axis.direction;
        }
        for (Geom& geom : moved.geoms)
            geom.pose = motion * geom.pose;
        if (moved.inertial)
            moved.inertial = moved.inertial->moved(motion);
    }
}

void Robot::turn(int link, double angle)
{
    Joint& joint = links[link].joints.front();
    move(link, Eigen::Translation3d(joint.anchor) *
                   Eigen::AngleAxisd(angle - joint.angle, joint.axis.direction) *
                   Eigen::Translation3d(-joint.anchor));
    joint.angle = angle;
}

void Robot::remove(int link)
{
    const int parent = links[link].parent;
    links.erase(links.begin() + link);
    for (Link& each : links)
        each.parent = each.parent == link ? parent : each.parent - (each.parent > link);
}

std::vector<Robot::Joint> hingesOfBall(Robot& robot, Robot::Joint ball, const Eigen::Matrix3d& axes)
{
    robot.note("Made each ball joint three hinges, about X, Y and Z", ball.axis.name);
    if (std::isinf(ball.axis.high))
        ball.axis.low = -(ball.axis.high = toRadians(45));
    std::vector<Robot::Joint> hinges(3, ball);
    for (int along = 0; along < 3; ++along) {
        hinges[along].axis.name += std::array{" (x)", " (y)", " (z)"}[along];
        hinges[along].axis.direction = axes.col(along);
    }
    return hinges;
}

} // namespace zoo
