#include "core/physics/terrain.h"

#include "core/physics/collider/one_lane.h"
#include "core/support/random.h"

namespace zoo {
namespace {

batch::scalar::Surface surfaceOf(const Terrain& terrain, double x, double y)
{
    if (terrain.relief().isLevel())
        return {0, {0, 0, 1}};
    batch::scalar::Heightfield field(terrain.relief());
    field.lay(0, terrain, Eigen::Vector2d::Zero());
    return field.surfaceAt(x, y);
}

} // namespace

Terrain::Terrain(const Relief& relief, const Start& start)
    : m_relief(relief),
      m_start(start.x, start.y),
      m_gradient(
          (Eigen::Vector2d(std::cos(start.heading), std::sin(start.heading)) / relief.width).cast<float>())
{
    Random random = randomStream(Stream::Terrain, start.noiseSeed);
    for (double& coordinate : m_startInLattice)
        coordinate = randomReal<double>(random, 0, kPeriod);
    const Eigen::Array2d reach = relief.clearing / relief.width;
    const double beyond = relief.kind == Relief::Kind::Rough ? 1 : 0; // A tread has the height of its start.
    m_clearing = {Eigen::Vector2d((m_startInLattice.array() - reach).floor()),
                  Eigen::Vector2d((m_startInLattice.array() + reach).floor() + beyond)};
}

double Terrain::heightAt(double x, double y) const
{
    return surfaceOf(*this, x, y).height;
}

Eigen::Vector3d Terrain::normalAt(double x, double y) const
{
    return Eigen::Vector3d(surfaceOf(*this, x, y).normal.data());
}

Eigen::Vector2d Terrain::toLattice(const Eigen::Vector2d& place) const
{
    return m_startInLattice + latticePerMetre() * (place - m_start);
}

Eigen::Vector2d Terrain::fromLattice(const Eigen::Vector2d& coordinates) const
{
    return m_start + latticePerMetre().inverse() * (coordinates - m_startInLattice);
}

Eigen::Matrix2d Terrain::latticePerMetre() const
{
    return Eigen::Matrix2d{{m_gradient.x(), m_gradient.y()}, {-m_gradient.y(), m_gradient.x()}};
}

} // namespace zoo
