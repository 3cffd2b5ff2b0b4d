#include "core/body/import/stance.h"

#include "core/body/part_plan.h"
#include "core/support/units.h"

#include <fmt/format.h>

namespace zoo {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

constexpr double kSweep = toRadians(35);
constexpr double kSidewaysSweep = toRadians(10); // Of a joint that holds an upright leg to the trunk.

/// A limb with a hip and a knee that swing fore and aft. Joints are known by their links.
struct UprightLeg {
    std::vector<int> above; ///< The joints between the trunk and the hip.
    int hip = 0;
    int knee = 0;
    std::optional<int> ankle;
};

bool withinStops(const Robot::Joint& joint, double angle)
{
    return angle >= joint.axis.low && angle <= joint.axis.high;
}

Vector2d sideView(const Vector3d& point)
{
    return {point.x(), point.z()};
}

/// rad, right-handed about +Y, from one direction in the side view to another.
double pitchBetween(const Vector2d& from, const Vector2d& to)
{
    return std::atan2(from.y() * to.x() - from.x() * to.y(), from.dot(to));
}

class Poser {
public:
    explicit Poser(Robot& robot) : m_robot(robot) {}

    /// Of the limbs that have a hip and a knee, those that can reach about as low as any.
    std::vector<UprightLeg> findLegs() const
    {
        std::vector<UprightLeg> legs;
        for (int link = 1; link < std::ssize(m_robot.links); ++link) {
            if (!swingsForward(link))
                continue;
            UprightLeg leg{.knee = link};
            int swinging = 0;
            for (int above = m_robot.links[link].parent; above > 0; above = m_robot.links[above].parent) {
                if (swingsForward(above) && ++swinging == 1)
                    leg.hip = above;
                else if (swinging > 0 && !m_robot.links[above].joints.empty())
                    leg.above.push_back(above);
            }
            for (int below = m_robot.subtreeEnd(link) - 1; below > link; --below)
                if (swingsForward(below))
                    leg.ankle = below;
            if (swinging == 1 && std::min(thigh(leg).norm(), shin(leg).norm()) > 0.2 * length(leg))
                legs.push_back(leg);
        }
        double lowest = std::numeric_limits<double>::infinity();
        for (const UprightLeg& leg : legs)
            lowest = std::min(lowest, hip(leg).y() - length(leg));
        std::erase_if(legs,
                      [&](const UprightLeg& leg) { return hip(leg).y() - 1.25 * length(leg) > lowest; });
        return legs;
    }

    /// Four legs are bent, since a straight one cannot lift its foot. Fewer are left as they were drawn, if
    /// their knees allow it.
    bool shouldCrouch(const std::vector<UprightLeg>& legs) const
    {
        return legs.size() >= 4 || std::ranges::any_of(legs, [&](const UprightLeg& leg) {
                   return !withinStops(joint(leg.knee), 0);
               });
    }

    /// Puts the feet level, each under its hip but with their middle under the centre of mass. False if the
    /// stops or the motors do not allow it.
    bool crouch(const std::vector<UprightLeg>& legs, double extension)
    {
        Vector2d middle = Vector2d::Zero();
        for (const UprightLeg& leg : legs)
            middle += (hip(leg) - Vector2d(0, extension * length(leg))) / std::ssize(legs);
        const double load = 9.81 * m_robot.weight().mass / std::ssize(legs); // N
        for (int pass = 0; pass < 3; ++pass) { // The centre of mass moves with the legs.
            const double shift = legs.size() > 1 ? m_robot.weight().centre.x() - middle.x() : 0;
            for (const UprightLeg& leg : legs)
                if (!placeFoot(leg, {hip(leg).x() + shift, middle.y()}))
                    return false;
        }
        return std::ranges::all_of(legs, [&](const UprightLeg& leg) {
            const double torque = joint(leg.knee).axis.torque.value_or(0);
            return torque == 0 || load * std::abs(shin(leg).x()) < torque / 2;
        });
    }

private:
    const Robot::Joint& joint(int link) const { return m_robot.links[link].joints.front(); }
    bool swingsForward(int link) const
    {
        return !m_robot.links[link].joints.empty() && std::abs(joint(link).axis.direction.y()) > 0.95;
    }

    // In the side view.
    Vector2d hip(const UprightLeg& leg) const { return sideView(joint(leg.hip).anchor); }
    Vector2d thigh(const UprightLeg& leg) const { return sideView(joint(leg.knee).anchor) - hip(leg); }
    double length(const UprightLeg& leg) const { return thigh(leg).norm() + shin(leg).norm(); }

    /// From the knee to the ankle, or to the end of the shape that reaches furthest.
    Vector2d shin(const UprightLeg& leg) const
    {
        const Vector3d knee = joint(leg.knee).anchor;
        if (leg.ankle)
            return sideView(joint(*leg.ankle).anchor - knee);
        Vector2d furthest = Vector2d::Zero();
        double most = 0;
        for (int link = leg.knee, end = m_robot.subtreeEnd(link); link < end; ++link) {
            for (const Robot::Geom& geom : m_robot.links[link].geoms) {
                const Vector2d arm = sideView(geom.pose.translation() - knee);
                const Vector3d outwards = Vector3d(arm.x(), 0, arm.y()).normalized();
                if (const double reach =
                        arm.norm() + geom.solid.reach(geom.pose.linear().transpose() * outwards);
                    reach > most) {
                    most = reach;
                    furthest = arm + halfSpan(geom.solid, geom.pose.linear(), outwards) * sideView(outwards);
                }
            }
        }
        return furthest;
    }

    /// The angle that pitches a joint's link by so much, if its stops leave room on both sides of it.
    std::optional<double> pitched(int link, double pitch) const
    {
        constexpr double kRoom = toRadians(10);
        const Robot::Joint& turned = joint(link);
        const double angle = std::remainder(
            turned.angle + pitch * std::copysign(1, turned.axis.direction.y()), toRadians(360));
        for (const double each : {angle, angle + toRadians(360), angle - toRadians(360)})
            if (withinStops(turned, each - kRoom) && withinStops(turned, each + kRoom))
                return each;
        return std::nullopt;
    }

    /// A knee keeps the way that it is bent, or points back if it is straight or folded. A foot keeps its
    /// tilt.
    bool placeFoot(const UprightLeg& leg, const Vector2d& foot)
    {
        const Vector2d span = foot - hip(leg);
        const double upper = thigh(leg).norm();
        const double cosine =
            (upper * upper + span.squaredNorm() - shin(leg).squaredNorm()) / (2 * upper * span.norm());
        if (!(std::abs(cosine) < 1))
            return false;
        const double back = std::sin(pitchBetween(thigh(leg), shin(leg))) > 0.1 ? -1 : 1;
        for (const double side : {back, -back}) {
            const Vector2d newThigh =
                Eigen::Rotation2Dd(-side * std::acos(cosine)) * span.normalized() * upper;
            const double hipPitch = pitchBetween(thigh(leg), newThigh);
            const double shinPitch = pitchBetween(shin(leg), span - newThigh);
            const std::optional<double> hipAngle = pitched(leg.hip, hipPitch);
            const std::optional<double> kneeAngle = pitched(leg.knee, shinPitch - hipPitch);
            const std::optional<double> ankleAngle = leg.ankle ? pitched(*leg.ankle, -shinPitch) : 0;
            if (!hipAngle || !kneeAngle || !ankleAngle)
                continue;
            m_robot.turn(leg.hip, *hipAngle);
            m_robot.turn(leg.knee, *kneeAngle);
            if (leg.ankle)
                m_robot.turn(*leg.ankle, *ankleAngle);
            return true;
        }
        return false;
    }

    Robot& m_robot;
};

/// Returns the legs that it bent.
std::vector<UprightLeg> bendLegs(Robot& robot)
{
    std::vector<UprightLeg> legs = Poser(robot).findLegs();
    if (!Poser(robot).shouldCrouch(legs))
        return {};
    for (const double extension : {0.72, 0.8, 0.88, 0.95, 0.6}) { // Of the legs' length.
        if (Robot bent = robot; Poser(bent).crouch(legs, extension)) {
            robot = std::move(bent);
            return legs;
        }
    }
    return {};
}

} // namespace

void takeStance(Robot& robot)
{
    const auto eachJoint = [&](const auto& action) {
        for (int link = 0; link < std::ssize(robot.links); ++link)
            if (!robot.links[link].joints.empty())
                action(link, robot.links[link].joints.front());
    };
    eachJoint([&](int link, Robot::Joint& joint) {
        if (!withinStops(joint, joint.angle))
            robot.turn(link, (joint.axis.low + joint.axis.high) / 2);
    });
    const std::vector<UprightLeg> legs = robot.exported ? std::vector<UprightLeg>() : bendLegs(robot);

    eachJoint([&](int link, Robot::Joint& joint) {
        JointAxis& axis = joint.axis;
        if (joint.stance)
            robot.turn(link, std::clamp(*joint.stance, axis.low, axis.high));
        if (std::abs(joint.angle) > 1e-6)
            robot.note("Set it in a stance, and measured angles from there",
                       fmt::format("{} at {:.1f}°", axis.name, toDegrees(joint.angle)));
        if (robot.exported || !axis.motor)
            return;
        const bool sideways = std::ranges::any_of(
            legs, [&](const UprightLeg& leg) { return std::ranges::count(leg.above, link) > 0; });
        const double sweep = sideways ? kSidewaysSweep : kSweep;
        if (axis.high - axis.low > 2 * sweep) {
            axis.sweep = {joint.angle - sweep, joint.angle + sweep};
            robot.note(
                fmt::format(
                    "Let the brain aim no more than {:.0f}° from the stance, which a joint's sweep sets",
                    toDegrees(sweep)),
                axis.name);
        }
    });
}

} // namespace zoo
