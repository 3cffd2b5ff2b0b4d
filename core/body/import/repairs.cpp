#include "core/body/import/repairs.h"

#include "core/support/input_error.h"

#include <Eigen/Eigenvalues>
#include <fmt/format.h>

#include <utility>

namespace zoo {
namespace {

using Eigen::Vector3d;
using PrincipalAxes = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>;

constexpr double kThinnest = 1e-4; // m

bool slides(const Robot::Link& link)
{
    return !link.joints.empty() && link.joints[0].kind != Robot::Joint::Kind::Hinge;
}

/// m. How far a link's shapes and joints lie from its centre of mass, with those of links welded to it.
double reachOf(const Robot& robot, int index, const Vector3d& centre)
{
    const Robot::Link& link = robot.links[index];
    double reach = (link.origin - centre).norm();
    for (const Robot::Geom& geom : link.geoms)
        reach = std::max(reach, (geom.pose.translation() - centre).norm() + geom.solid.boundingRadius());
    for (const int child : robot.childrenOf(index))
        reach =
            std::max(reach, robot.links[child].joints.empty() ? reachOf(robot, child, centre)
                                                              : (robot.links[child].origin - centre).norm());
    return reach;
}

/// The words for an inertia that cannot be right, or null.
const char* faultOf(const Inertial& given, double reach)
{
    constexpr double kRounding = 1.01;
    const Vector3d moments = PrincipalAxes(given.inertia).eigenvalues();
    if (!(moments[0] > 1e-8 * given.mass) || moments[2] > kRounding * (moments[0] + moments[1]))
        return "is missing, zero or impossible";
    // No mass lies further out than its reach, but collision shapes are often smaller than the real thing.
    return moments[2] > given.mass * std::pow(2 * reach, 2) ? "is far too large for their size" : nullptr;
}

/// The uniform box that has this inertia.
Robot::Geom boxOf(const Inertial& given, const std::string& name)
{
    const PrincipalAxes principal(given.inertia);
    const Vector3d& moments = principal.eigenvalues();
    Eigen::Isometry3d pose(principal.eigenvectors());
    pose.linear().col(2) = pose.linear().col(0).cross(pose.linear().col(1));
    pose.translation() = given.centre;
    const Vector3d size = ((moments.sum() - 2 * moments.array()).max(0) * 6 / given.mass).sqrt();
    return {name, {.shape = Shape::Box, .size = size.cwiseMax(size.maxCoeff() / 20)}, pose};
}

/// As if its mass were spread evenly through its shapes, or through a small ball.
Eigen::Matrix3d inertiaOfShapes(const Robot::Link& link, double mass, double robotSize)
{
    Inertial sum;
    for (const Robot::Geom& geom : link.geoms)
        sum += Inertial::of(geom.solid, geom.pose, geom.solid.volume());
    if (link.geoms.empty())
        sum = Inertial::of({Shape::Sphere, robotSize / 30}, Eigen::Isometry3d::Identity(), 1);
    return sum.inertia * mass / sum.mass;
}

bool cross(const Robot::Joint& first, const Robot::Joint& second)
{
    return (first.anchor - second.anchor).norm() < 1e-9 &&
           std::abs(first.axis.direction.dot(second.axis.direction)) < 1e-6;
}

/// A link with no shape and next to no mass hands its joint on to a child that turns at right angles about
/// the same point.
void passJointsOn(Robot& robot)
{
    for (int index = 1; index < std::ssize(robot.links); ++index) {
        const Robot::Link& link = robot.links[index];
        const std::vector<int> children = robot.childrenOf(index);
        if (!link.geoms.empty() || link.joints.empty() || children.size() != 1)
            continue;
        Robot::Link& child = robot.links[children[0]];
        if (link.joints.size() > 1 || !cross(link.joints[0], child.joints[0]) ||
            link.weight().mass > 0.02 * child.weight().mass)
            continue;
        child.joints.insert(child.joints.begin(), link.joints.begin(), link.joints.end());
        if (link.weight().mass > 0)
            child.inertial = child.weight() += link.weight();
        robot.remove(index--);
    }
}

/// A welded link with no shape is only a mass, which its parent can carry.
void absorbShapelessLinks(Robot& robot)
{
    for (int index = static_cast<int>(robot.links.size()) - 1; index > 0; --index) {
        const Robot::Link& link = robot.links[index];
        if (!link.geoms.empty() || !link.joints.empty())
            continue;
        Robot::Link& parent = robot.links[link.parent];
        if (link.weight().mass > 0)
            parent.inertial = parent.weight() += link.weight();
        robot.note("Added the masses of fixed links that have no shape to their parents'", link.name);
        robot.remove(index);
    }
}

/// A link with no shape becomes one with a child that is welded to it.
void adoptWeldedShapes(Robot& robot)
{
    for (int index = 0; index < std::ssize(robot.links); ++index) {
        for (const int welded : robot.childrenOf(index)) {
            Robot::Link& link = robot.links[index];
            const Robot::Link& child = robot.links[welded];
            if (!link.geoms.empty() || !child.joints.empty())
                continue;
            const Inertial both = link.weight() += child.weight();
            link.geoms = child.geoms;
            link.inertial = both.mass > 0 ? std::optional(both) : std::nullopt;
            robot.remove(welded);
            break;
        }
    }
}

void weighMovingLinks(Robot& robot)
{
    constexpr double kBorrowed = 0.1;
    const double total = robot.weight().mass;
    std::vector<double> welded(robot.links.size()); // kg. Each link's mass, with all that is welded below it.
    for (int index = static_cast<int>(robot.links.size()) - 1; index >= 0; --index) {
        Robot::Link& link = robot.links[index];
        welded[index] += link.weight().mass;
        if (index > 0 && link.joints.empty()) {
            welded[link.parent] += welded[index];
            continue;
        }
        if (welded[index] >= 1e-4 * total)
            continue;
        const std::vector<int> children = robot.childrenOf(index);
        if (children.size() == 1 && robot.links[children[0]].weight().mass > 1e-3 * total) {
            const Inertial lent = robot.links[children[0]].weight();
            robot.links[children[0]].inertial = lent.scaled(1 - kBorrowed);
            link.inertial = link.weight() += lent.scaled(kBorrowed);
            robot.note("Gave moving links that have next to no mass a tenth of their child's", link.name);
        } else {
            const double mass = 0.005 * total;
            link.inertial = {mass, link.weight().centre,
                             Eigen::Matrix3d::Identity() * mass * std::pow(robot.size() / 50, 2)};
            robot.note("Gave moving links that have next to no mass 0.5% of the robot's", link.name);
        }
    }
}

} // namespace

void refuseAbsurdities(const Robot& robot)
{
    for (const Robot::Link& link : robot.links) {
        const auto require = [&](bool holds, const std::string& problem, const std::string& fix) {
            if (!holds)
                throw InputError(link.where, problem, fix);
        };
        const auto requireNear = [&](const Vector3d& place) {
            require(place.norm() < 50, "lies over 50 m from the origin", "Give lengths in metres.");
        };
        const auto requireMass = [&](double mass) {
            require(mass >= 0 && mass <= 1e6, fmt::format("has a mass of {}", mass),
                    "Give one from 0 to 1000000 kg.");
        };
        requireNear(link.origin);
        for (const Robot::Geom& geom : link.geoms) {
            require(std::min({geom.solid.radius, geom.solid.length, geom.solid.size.minCoeff()}) >= 0,
                    "has a shape with a negative size", "Give sizes above 0 m.");
            require(geom.solid.boundingRadius() < 50, "has a shape that is over 100 m across",
                    "Give lengths in metres.");
            requireNear(geom.pose.translation());
            requireMass(geom.mass);
        }
        requireMass(link.weight().mass);
        requireNear(link.weight().centre);
        for (const Robot::Joint& joint : link.joints) {
            requireNear(joint.anchor);
            if (const auto [least, most] = std::minmax(joint.axis.stiffness, joint.axis.damping);
                least < 0 || most > 1e6)
                throw InputError(joint.where, "has a negative or huge stiffness or damping",
                                 "Give 0 to 1000000.");
        }
    }
}

void freeRoot(Robot& robot)
{
    const auto dropEmpty = [&](bool leavesOnly) {
        for (int index = static_cast<int>(robot.links.size()) - 1; index > 0; --index) {
            const Robot::Link& link = robot.links[index];
            if (link.isEmpty() && link.joints.empty() &&
                (!leavesOnly || robot.subtreeEnd(index) == index + 1)) {
                robot.note("Dropped fixed links that have neither mass nor shape", link.name);
                robot.remove(index);
            }
        }
    };
    dropEmpty(true);
    for (bool slid = false; robot.childrenOf(0).size() == 1; robot.remove(0)) {
        const Robot::Link& root = robot.links[0];
        Robot::Link& child = robot.links[1];
        // The links of a planar root may have masses, but have no shapes.
        const bool planar = std::exchange(slid, slides(child)) || slides(child);
        const bool onlyCarries = planar && root.geoms.empty() && !root.lacksMesh && !child.joints.empty();
        if (!root.isEmpty() && !onlyCarries)
            break;
        if (!root.implied)
            robot.note(
                "Dropped the empty link above the robot, and its joint, so that the robot moves freely",
                root.name);
        for (const Robot::Joint& joint : std::exchange(child.joints, {}))
            if (joint.kind != Robot::Joint::Kind::Free)
                robot.note("Made the root free, so that it can also fall sideways, in place of its planar or "
                           "other joints",
                           joint.axis.name);
    }
    dropEmpty(false);
    for (const Robot::Link& link : robot.links)
        if (slides(link))
            throw InputError(link.joints[0].where,
                             "slides or floats, and only turning joints can be simulated",
                             "Make it a hinge, or fix it.");
    if (robot.links.size() == 1 && robot.links[0].isEmpty())
        throw InputError(robot.links[0].where, "has neither mass nor shape, and no link has",
                         "Give it a shape.");
}

void repairShapesAndInertias(Robot& robot)
{
    constexpr double kDensity = 500; // kg/m³
    const bool weighed = robot.weight().mass > 0;
    const double size = robot.size();
    for (int index = 0; index < std::ssize(robot.links); ++index) {
        Robot::Link& link = robot.links[index];
        for (Robot::Geom& geom : link.geoms) {
            Solid& solid = geom.solid;
            solid = solid.shape == Shape::Box
                        ? Solid{.shape = Shape::Box, .size = solid.size.cwiseMax(kThinnest)}
                        : Solid{solid.shape, std::max(solid.radius, kThinnest),
                                solid.shape == Shape::Sphere ? 0 : std::max(solid.length, kThinnest)};
            if (!weighed) {
                geom.mass = kDensity * solid.volume();
                robot.note("Assumed a density of 500 kg/m³, as no link has a mass", link.name);
            }
        }
        if (link.inertial && link.inertial->mass <= 0)
            link.inertial.reset();
        if (!link.geoms.empty() && link.weight().mass <= 0)
            robot.note("Gave no mass to links that have a shape but no <inertial>", link.name);

        const char* fault = nullptr;
        if (link.inertial) {
            const double least = link.geoms.empty() ? size / 6 : size / 20;
            fault =
                faultOf(*link.inertial,
                        robot.exported ? 1e9 : std::max(least, reachOf(robot, index, link.inertial->centre)));
        }
        if (link.lacksMesh && link.inertial && !fault && link.geoms.empty()) {
            link.geoms = {boxOf(*link.inertial, link.name)};
            robot.note("Could not find a collision mesh, so fitted a box to its link's inertia", link.name);
        } else if (link.lacksMesh) {
            robot.note("Could not find a collision mesh, and left it out", link.name);
        }
        if (link.inertial && fault) {
            link.inertial->inertia = inertiaOfShapes(link, link.inertial->mass, size);
            robot.note(fmt::format("Used the shape's own inertia for links whose inertia {}", fault),
                       link.name);
        }
    }
    if (robot.weight().mass <= 0)
        throw InputError(robot.links[0].where, "has neither mass nor shape, and no link has",
                         "Give the links masses, or put their meshes where the file says.");
}

void completeLinks(Robot& robot)
{
    absorbShapelessLinks(robot);
    adoptWeldedShapes(robot);
    passJointsOn(robot);
    const double size = robot.size();
    for (Robot::Link& link : robot.links) {
        if (!link.geoms.empty())
            continue;
        link.geoms = {{.name = link.name,
                       .solid = {Shape::Sphere, std::max(size / 200, kThinnest)},
                       .pose = Eigen::Isometry3d(Eigen::Translation3d(link.weight().centre)),
                       .standIn = true}};
        robot.note("Gave links that have no shape a tiny ball", link.name);
    }
    weighMovingLinks(robot);
}

} // namespace zoo
