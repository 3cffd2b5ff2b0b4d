#include "core/physics/collider/geoms.h"

namespace zoo::batch {
namespace {

constexpr double kLeastMargin = 3e-3; // m

int mostContacts(const Geom& part, const Geoms& geoms)
{
    const Shape shape = part.shape;
    if (geoms.relief.isLevel())
        return shape == Shape::Sphere ? 1 : shape == Shape::Capsule ? 2 : 4;
    const int balls = shape == Shape::Sphere    ? 1
                      : shape == Shape::Capsule ? 2
                      : shape == Shape::Box     ? 8
                                                : 2 * Geom::kPointsOnARim;
    return balls * geoms.contactsPerBall() + part.shaft.pieces;
}

Geom::Shaft shaftOf(const Geom& part, const Relief& relief)
{
    constexpr double kMostPieces = 8;
    if (relief.isLevel() || part.shape == Shape::Sphere)
        return {};
    const Eigen::Vector3f halves = part.halfEdges.colwise().norm();
    int longest = 0;
    float half = halves.maxCoeff(&longest);
    const float radius = part.shape == Shape::Box        ? halves.minCoeff()
                         : part.shape == Shape::Cylinder ? std::min(part.radius, half)
                                                         : part.radius;
    // ODE's solver fails on two contacts in one place, so it stops short of a capsule's own balls.
    half -= part.shape == Shape::Capsule ? radius / 2 : radius;
    if (half < 0)
        return {};
    const double longestPiece = relief.kind == Relief::Kind::Steps ? relief.width : relief.width / 2;
    const auto pieces =
        static_cast<int>(std::clamp(std::ceil(2 * half / longestPiece - 1e-3), 1.0, kMostPieces));
    return {part.halfEdges.col(longest).normalized() * half / pieces, radius, pieces};
}

Geom geomOf(const Body& body, int index, int firstContact)
{
    const Solid& solid = body.parts[index].solid;
    const Eigen::Isometry3d inLink = body.partPose(index, Eigen::Isometry3d::Identity());
    const Eigen::Vector3d edges =
        solid.shape == Shape::Box ? solid.size : Eigen::Vector3d(0, 0, solid.length);
    // Askew, or a limb that swings in a plane would have its lowest point just there, and so two contacts in
    // one place.
    const Eigen::Vector3d spoke(0.96, 0.28, 0);
    return {.shape = solid.shape,
            .link = body.parts[index].link,
            .firstContact = firstContact,
            .centre = inLink.translation().cast<float>(),
            .halfEdges = (inLink.linear() * (edges / 2).asDiagonal()).cast<float>(),
            .axis = inLink.linear().col(2).cast<float>(),
            .radius = static_cast<float>(solid.radius),
            .spoke = (inLink.linear() * spoke * solid.radius).cast<float>()};
}

} // namespace

Geoms::Geoms(const Body& body, const WorldSettings& settings)
    : relief(settings.relief),
      margin(static_cast<float>(settings.contactMargin > 0
                                    ? std::max(settings.contactMargin * settings.substep(), kLeastMargin)
                                    : 0)),
      skin(static_cast<float>(settings.touchSkin)),
      cornersByDepth(body.pd || margin > 0)
{
    for (int part = 0; part < std::ssize(body.parts); ++part) {
        parts.push_back(geomOf(body, part, contactCount));
        parts.back().shaft = shaftOf(parts.back(), relief);
        contactCount += mostContacts(parts.back(), *this);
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
