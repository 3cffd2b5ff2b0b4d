#include "core/physics/collider/geoms.h"

namespace zoo::batch {
namespace {

constexpr double kLeastMargin = 3e-3; // m

int mostContacts(Shape shape)
{
    return shape == Shape::Sphere ? 1 : shape == Shape::Capsule ? 2 : 4;
}

Geom geomOf(const Body& body, int index, int firstContact)
{
    const Solid& solid = body.parts[index].solid;
    const Eigen::Isometry3d inLink = body.partPose(index, Eigen::Isometry3d::Identity());
    const Eigen::Vector3d edges =
        solid.shape == Shape::Box ? solid.size : Eigen::Vector3d(0, 0, solid.length);
    return {.shape = solid.shape,
            .link = body.parts[index].link,
            .firstContact = firstContact,
            .centre = inLink.translation().cast<float>(),
            .halfEdges = (inLink.linear() * (edges / 2).asDiagonal()).cast<float>(),
            .axis = inLink.linear().col(2).cast<float>(),
            .radius = static_cast<float>(solid.radius)};
}

} // namespace

Geoms::Geoms(const Body& body, const WorldSettings& settings)
    : margin(static_cast<float>(settings.contactMargin > 0
                                    ? std::max(settings.contactMargin * settings.substep(), kLeastMargin)
                                    : 0)),
      skin(static_cast<float>(settings.touchSkin)),
      cornersByDepth(body.pd || margin > 0)
{
    for (int part = 0; part < std::ssize(body.parts); ++part) {
        parts.push_back(geomOf(body, part, contactCount));
        contactCount += mostContacts(parts.back().shape);
    }
}

Body blockBody()
{
    Body block;
    Link& link = block.links.emplace_back();
    link.mass = Block::kMass;
    link.inertia = Eigen::Matrix3d::Identity() * Block::kMass * Block::kSide * Block::kSide / 6;
    block.parts.emplace_back().solid = Block::solid();
    return block;
}

} // namespace zoo::batch
