// The edits that grow a new limb or leg from a part.

#include "core/body/body_edits.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <fmt/format.h>

namespace zoo {
namespace {

std::string rough(double value, int figures = 2)
{
    return fmt::to_string(roundedToFigures(value, figures));
}

std::string tomlParents(const std::vector<std::string>& names)
{
    return names.size() == 1 ? quotedToml(names[0]) : tomlList(names);
}

std::string tomlSocket(const Socket& socket)
{
    return fmt::format("parent = {}\nattach = {}\noffset = {}{}", tomlParents(socket.parents),
                       tomlAttachment(socket.attach), tomlVector(socket.offset),
                       socket.mirrored ? "\nmirror = [\"left-right\"]" : "");
}

} // namespace

double PartEdit::limbLength() const
{
    const PartPlan& plan = m_plans[m_plan];
    return plan.solid.shape == Shape::Sphere ? 2.5 * plan.solid.radius
                                             : 0.75 * plan.solid.boundingRadius() * (m_plan == 0 ? 1 : 2);
}

/// The keys of a capsule whose size and mass suit this part's. `slenderness` is its length ÷ its radius.
std::string PartEdit::growthFromHere(double slenderness, double stretch) const
{
    return fmt::format("shape = \"capsule\"\nradius = {}\nlength = {}\nmass = {}",
                       rough(limbLength() / slenderness), rough(stretch * limbLength(), 3),
                       rough(m_plans[m_plan].mass / (m_plan == 0 ? 6 : 1)));
}

std::string PartEdit::freeDirection() const
{
    constexpr double kSameWay = 0.9; // The cosine of 26°.
    using Way = std::pair<const char*, Eigen::Vector3d>;
    const std::array ways = {m_plan == 0 ? Way{"forward left", {1, 1, 0}} : Way{"down", {0, 0, -1}},
                             Way{"left", {0, 1, 0}}, Way{"forward", {1, 0, 0}}, Way{"up", {0, 0, 1}}};
    const auto free = std::ranges::find_if(ways, [&](const Way& way) {
        return std::ranges::none_of(m_body.parts, [&](const Part& part) {
            return hangsFromHere(part) &&
                   m_plans[part.plan].direction.dot(way.second.normalized()) > kSameWay;
        });
    });
    return (free == ways.end() ? ways.back() : *free).first;
}

const Part& PartEdit::firstCopy() const
{
    return *std::ranges::find(m_body.parts, m_plan, &Part::plan);
}

Socket PartEdit::freeFlank() const
{
    const Part& trunk = firstCopy();
    const int index = static_cast<int>(&trunk - m_body.parts.data());
    const Eigen::Vector3d left = placementOf(m_body, m_plans, index).flip.y() * Eigen::Vector3d::UnitY();
    const double clearance = limbLength() / 4;
    SurfacePoint best;
    double mostRoom = -1;
    for (const double along : {0.8, -0.8, 0.0, 0.4, -0.4}) { // Of the way from its centre to its front.
        Eigen::Vector3d point =
            trunk.pose.translation() + 2 * trunk.solid.boundingRadius() * left +
            along * trunk.solid.reach(trunk.pose.linear().row(0)) * Eigen::Vector3d::UnitX();
        for (int stride = 0; stride < 12; ++stride)
            point -= 0.5 * distanceFrom(trunk, point) * left;
        const SurfacePoint place = surfaceNear(trunk, point);
        double room = clearance;
        for (const Part& other : m_body.parts)
            if (&other != &trunk)
                room = std::min(room, distanceFrom(other, place.point + clearance * place.normal));
        if (room > mostRoom) {
            mostRoom = room;
            best = place;
        }
    }
    return socketAt(index, best);
}

Socket PartEdit::socketAt(int part, const SurfacePoint& place) const
{
    const Part& parent = m_body.parts[part];
    const Placement placement = placementOf(m_body, m_plans, part);
    const Eigen::Vector3d fromCentre = place.point - parent.pose.translation();
    const double along = fromCentre.dot(placement.toEnd) / std::max(1e-12, placement.toEnd.squaredNorm());
    const int attach = std::abs(along) < 0.5 ? 0 : along > 0 ? 1 : -1;
    const bool onCap =
        parent.solid.shape == Shape::Capsule && std::abs(along) > 1 && !isOnMidline(m_body, part);
    const Eigen::Vector3d offset = placement.flip.cwiseProduct(fromCentre - attach * placement.toEnd);
    return {.parents = {m_plans[parent.plan].name},
            .attach = attach,
            .offset = onCap ? Eigen::Vector3d::Zero() : roundedOn(parent.solid, offset),
            .outward = placement.flip.cwiseProduct(place.normal),
            .height = (onCap ? parent.pose.translation() + attach * placement.toEnd : place.point).z()};
}

void PartEdit::addLimb()
{
    m_text.appendPart(
        fmt::format("name = {}\nparent = {}\n{}\ndirection = \"{}\"\njoint = {{ plane = \"limb\" }}",
                    quotedToml(unusedName("limb")), quotedToml(m_plans[m_plan].name), growthFromHere(5.5),
                    freeDirection()));
}

void PartEdit::addLimbAt(const Socket& socket)
{
    const Eigen::Vector3d& outward = socket.outward;
    const bool upright = outward.head<2>().norm() < 0.01;
    m_text.appendPart(fmt::format(
        "name = {}\n{}\n{}\ndirection = {}\njoint = {{ plane = \"limb\" }}",
        quotedToml(unusedName(m_plan == 0 && !socket.mirrored && outward.x() < -0.7 ? "tail" : "limb")),
        tomlSocket(socket), growthFromHere(7),
        tomlDirection(upright ? 0 : std::round(headingOf(outward)), std::round(elevationOf(outward)))));
}

void PartEdit::addLeg()
{
    addLegAt(freeFlank());
}

void PartEdit::addLegAt(const Socket& socket)
{
    constexpr double kThighSlope = -15; // Degrees.
    constexpr double kShinSlope = -75;
    constexpr double kShinSlenderness = 7;
    const Part& trunk = firstCopy();
    const double belly = trunk.pose.translation().z() - trunk.solid.reach(trunk.pose.linear().row(2));
    const double usualDrop =
        -limbLength() * (std::sin(toRadians(kThighSlope)) + std::sin(toRadians(kShinSlope)));
    const double drop = socket.height - roundedToFigures(limbLength() / kShinSlenderness, 2);
    const double stretch = belly > 0.25 * limbLength() ? std::clamp(drop / usualDrop, 0.3, 3.0) : 1;

    // It points to its own side, and a little towards the nearer end, for a wider stance.
    const double side =
        (std::abs(socket.outward.y()) > 0.1 ? socket.outward.y() : socket.offset.y()) < 0 ? -1 : 1;
    const double ahead = socket.outward.x() + 0.5 * socket.attach * m_plans[m_plan].direction.x();
    const double heading = 5 * std::round(headingOf({ahead, side + socket.outward.y(), 0}) / 5);
    const std::string thigh = unusedName("thigh");
    const std::string shin = unusedName("shin");
    m_text.appendPart(fmt::format("name = {}\n{}\n{}\ndirection = {}\njoint = {{ plane = \"frontal\" }}",
                                  quotedToml(thigh), tomlSocket(socket), growthFromHere(6, stretch),
                                  tomlDirection(heading, kThighSlope)));
    m_text.appendPart(fmt::format(
        "name = {}\nparent = {}\n{}\ndirection = {}\njoint = {{ plane = \"limb\" }}", quotedToml(shin),
        quotedToml(thigh), growthFromHere(kShinSlenderness, stretch), tomlDirection(heading, kShinSlope)));
    addSensor("angle", thigh);
    addSensor("touch", shin);
}

} // namespace zoo
