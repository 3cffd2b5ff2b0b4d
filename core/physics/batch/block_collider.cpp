#include "core/physics/batch/block_collider.h"

#include <ode/ode.h>

namespace zoo::batch {
namespace {

using OdeVector = std::array<dReal, 4>;
using OdeRotation = Eigen::Matrix<dReal, 3, 4, Eigen::RowMajor>;

OdeVector padded(const Eigen::Vector3d& vector)
{
    return {vector.x(), vector.y(), vector.z(), 0};
}

/// Normalised in double precision, or ODE would find gaps between edges that are parallel.
OdeRotation padded(const Eigen::Quaterniond& attitude)
{
    OdeRotation rotation = OdeRotation::Zero();
    rotation.leftCols<3>() = attitude.normalized().toRotationMatrix();
    return rotation;
}

} // namespace

BlockCollider::BlockCollider(const Body& body, int part) : m_size(body.parts[part].solid.size)
{
    const Eigen::Isometry3d inLink = body.partPose(part, Eigen::Isometry3d::Identity());
    m_centre = inLink.translation();
    m_attitude = inLink.linear();
}

BlockCollider::Points BlockCollider::collide(const Eigen::Quaterniond& link, const Eigen::Quaterniond& block,
                                             const Eigen::Vector3d& toBlock) const
{
    std::array<dContactGeom, kMostPoints> found;
    OdeVector intoBlock{};
    dReal deepest = 0;
    int separatingAxis = 0;
    Points points;
    points.count =
        dBoxBox(padded(link * m_centre).data(), padded(link * m_attitude).data(), padded(m_size).data(),
                padded(toBlock).data(), padded(block).data(), padded(Block::solid().size).data(),
                intoBlock.data(), &deepest, &separatingAxis, kMostPoints, found.data(), sizeof found[0]);
    points.normal = -Eigen::Vector3d(intoBlock.data()).cast<float>();
    for (int i = 0; i < points.count; ++i) {
        points.places[i] = Eigen::Vector3d(found[i].pos).cast<float>();
        points.depths[i] = static_cast<float>(found[i].depth);
    }
    return points;
}

bool canMeetBlock(const Body& body)
{
    return std::ranges::all_of(body.parts, [](const Part& part) { return part.solid.shape == Shape::Box; });
}

} // namespace zoo::batch
