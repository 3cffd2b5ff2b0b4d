#include "core/body/sculpting.h"

#include "core/support/units.h"

namespace zoo {

using Eigen::Vector3d;

std::array<Vector3d, 4> usualAxes(const PartPlan& plan)
{
    return {Vector3d::UnitY(), Vector3d::UnitZ(), Vector3d::UnitX(), leftOf(plan.direction)};
}

Sculptor::Sculptor(const Body& body, int part)
    : m_body(body), m_part(part), m_plans(plansOf(body)), m_placement(placementOf(body, m_plans, part))
{
}

bool Sculptor::suitsLeg(const SurfacePoint& place) const
{
    const Vector3d& normal = place.normal;
    return isOnMidline(m_body, m_part) && normal.z() < 0.7 && centred(place, m_part).point == place.point &&
           (normal.z() < -0.5 || std::abs(normal.y()) > 0.4);
}

/// A place near the middle of a trunk's width is taken to be meant for the very middle.
SurfacePoint Sculptor::centred(const SurfacePoint& place, int part) const
{
    const Part& trunk = m_body.parts[part];
    const double aside = place.point.y() - trunk.pose.translation().y();
    if (!isOnMidline(m_body, part) || std::abs(aside) > 0.4 * trunk.solid.reach(trunk.pose.linear().row(1)))
        return place;
    const Vector3d normal(place.normal.x(), 0, place.normal.z());
    return surfaceNear(trunk, place.point - aside * Vector3d::UnitY() +
                                  0.2 * halfExtents(trunk.solid).minCoeff() * normal.normalized());
}

std::vector<std::string> Sculptor::mirrorImages() const
{
    const auto fromRoot = [this](const Part& copy) -> Vector3d {
        return (copy.pose.translation() - m_body.parts[0].pose.translation()).cwiseAbs();
    };
    std::vector<std::string> names;
    for (const Part& copy : m_body.parts)
        if (copy.plan == part().plan && (fromRoot(copy) - fromRoot(part())).norm() < 1e-6)
            names.push_back(copy.name);
    const bool all = std::ssize(names) == std::ranges::count(m_body.parts, part().plan, &Part::plan);
    return all ? std::vector{plan().name} : names;
}

std::string Sculptor::grow(const SurfacePoint& place, bool leg, bool mirrored) const
{
    PartEdit edit(m_body, part().plan);
    const SurfacePoint root = leg ? place : centred(place, m_part);
    Socket socket = edit.socketAt(m_part, root);
    socket.parents = mirrored ? mirrorImages() : std::vector{part().name};
    socket.mirrored = mirrored && isOnMidline(m_body, m_part) &&
                      (leg || std::abs(root.point.y() - part().pose.translation().y()) > 1e-6);
    if (leg)
        edit.addLegAt(socket);
    else
        edit.addLimbAt(socket);
    return edit.text();
}

std::string Sculptor::addNextLeg(int& thigh) const
{
    int trunk = m_part;
    while (!isOnMidline(m_body, trunk))
        trunk = m_body.parts[trunk].parent;
    const auto lacksOpposite = [&](const Part& limb) {
        Vector3d opposite = limb.pose.translation();
        opposite.y() = 2 * m_body.parts[trunk].pose.translation().y() - opposite.y();
        return std::ranges::none_of(m_body.parts, [&](const Part& other) {
            return other.parent == trunk && distanceFrom(other, opposite) == 0;
        });
    };
    for (int index = 0; index < std::ssize(m_body.parts); ++index) {
        const Part& limb = m_body.parts[index];
        if (limb.parent == trunk && std::ranges::count(m_body.parts, index, &Part::parent) > 0 &&
            lacksOpposite(limb)) {
            thigh = limb.plan;
            PartEdit edit(m_body, thigh);
            edit.setMirrors(m_plans[thigh].mirrorFrontBack, true);
            return edit.text();
        }
    }
    thigh = static_cast<int>(m_plans.size());
    PartEdit edit(m_body, m_body.parts[trunk].plan);
    edit.addLeg();
    return edit.text();
}

std::string Sculptor::reshape(const Solid& solid, const Vector3d& direction) const
{
    PartEdit edit(m_body, part().plan);
    edit.reshape(solid, direction);
    return edit.text();
}

std::string Sculptor::moveTip(Vector3d tip) const
{
    Solid solid = plan().solid;
    const double girth = halfExtents(solid).minCoeff();
    const bool othersStand = std::ranges::any_of(m_body.parts, [&](const Part& other) {
        return other.plan != part().plan && other.parent >= 0 && other.parent != m_part &&
               other.pose.translation().z() - other.solid.reach(other.pose.linear().row(2)) < 0.1 * girth;
    });
    if (othersStand && solid.shape == Shape::Capsule && std::abs(tip.z() - girth) < girth)
        tip.z() = girth;

    const Vector3d reach = m_placement.flip.cwiseProduct(tip - m_placement.anchor);
    const double span =
        m_part == 0 ? 2 * (tip - part().pose.translation()).dot(plan().direction) : reach.norm() - plan().gap;
    // A part that lies across its direction, such as a roller, keeps its size.
    const bool box = solid.shape == Shape::Box;
    if (solid.shape != Shape::Sphere && plan().orientation.col(box ? 0 : 2).dot(plan().direction) > 0.999)
        (box ? solid.size.x() : solid.length) = roundedToFigures(std::max(span, girth), 3);
    return reshape(solid, m_part == 0 ? plan().direction : reach.normalized());
}

std::string Sculptor::moveBase(const SurfacePoint& place) const
{
    const int parent = part().parent;
    // The file describes the copy that is not mirrored, so the place is taken to that one's side.
    const Vector3d mirror = m_placement.flip.cwiseProduct(placementOf(m_body, m_plans, parent).flip);
    const Vector3d centre = m_body.parts[parent].pose.translation();
    SurfacePoint base = isOnMidline(m_body, m_part) ? centred(place, parent) : place;
    base.point = centre + mirror.cwiseProduct(base.point - centre);
    PartEdit edit(m_body, part().plan);
    const Socket socket = edit.socketAt(parent, base);
    edit.setAttachment(socket.attach);
    edit.setOffset(socket.offset);
    return edit.text();
}

std::string Sculptor::thicken(const Vector3d& normal, double gain) const
{
    Solid solid = plan().solid;
    int face = 0;
    (part().pose.linear().transpose() * normal).cwiseAbs().maxCoeff(&face);
    double& size = solid.shape == Shape::Box ? solid.size[face] : solid.radius;
    size = roundedToFigures(std::max(0.2 * size, size + (solid.shape == Shape::Box ? 2 : 1) * gain), 2);
    return reshape(solid, plan().direction);
}

std::string Sculptor::turnAxis(int axis, const Vector3d& direction) const
{
    const double kSnap = std::cos(toRadians(14));
    // An axis is mirrored as a turn is, not as a direction.
    const Vector3d asked = m_placement.flip.prod() * m_placement.flip.cwiseProduct(direction).normalized();
    Vector3d wanted = ((100 * asked).array().round()).matrix().normalized();
    double nearest = kSnap;
    for (const Vector3d& usual : usualAxes(plan()))
        if (const double cosine = usual.dot(asked); std::abs(cosine) > nearest) {
            nearest = std::abs(cosine);
            wanted = cosine > 0 ? usual : -usual;
        }

    std::vector<JointAxis> axes = plan().axes;
    axes[axis].direction = wanted;
    if (axes.size() == 2) {
        Vector3d& other = axes[1 - axis].direction;
        const Vector3d square = other - other.dot(wanted) * wanted;
        other = square.norm() > 0.1 ? square.normalized()
                                    : plan().axes[axis].direction.cross(wanted).cross(wanted).normalized();
    }
    PartEdit edit(m_body, part().plan);
    edit.setJoint(axes);
    return edit.text();
}

std::string Sculptor::setStop(int axis, bool high, double angle) const
{
    std::vector<JointAxis> axes = plan().axes;
    (high ? axes[axis].high : axes[axis].low) = angle;
    PartEdit edit(m_body, part().plan);
    edit.setJoint(axes);
    return edit.text();
}

} // namespace zoo
