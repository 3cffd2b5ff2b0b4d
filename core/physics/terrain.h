#pragma once

#include "core/physics/physics.h"

namespace zoo {

/// The ground of one trial. It has no edge.
///
/// Its heights are drawn at the points of a square lattice that is lined up with the start's heading. Rough
/// ground blends smoothly between them. Steps lie across the heading: each tread is level from one whole
/// first coordinate of the lattice to the next, where there is an upright riser.
class Terrain {
public:
    /// The lattice's heights repeat after this many points.
    static constexpr int kPeriod = 1019;

    Terrain() = default;
    Terrain(const Relief& relief, const Start& start);

    const Relief& relief() const { return m_relief; }
    /// m. It is within half of the relief's height of 0.
    double heightAt(double x, double y) const;
    /// Of unit length. On steps it is the tread's.
    Eigen::Vector3d normalAt(double x, double y) const;

    /// From the world's X and Y to the lattice's coordinates, whose unit is the relief's width, and back.
    Eigen::Vector2d toLattice(const Eigen::Vector2d& place) const;
    Eigen::Vector2d fromLattice(const Eigen::Vector2d& coordinates) const;

    /// 1/m. How the first coordinate grows with X and Y. It is a float so that both engines hold it exactly.
    const Eigen::Vector2f& gradient() const { return m_gradient; }
    /// The lattice's points that are at a height of 0, for the start.
    const Eigen::AlignedBox2d& clearing() const { return m_clearing; }

private:
    Eigen::Matrix2d latticePerMetre() const;

    Relief m_relief;
    Eigen::Vector2d m_start = Eigen::Vector2d::Zero();
    Eigen::Vector2d m_startInLattice = Eigen::Vector2d::Zero();
    Eigen::Vector2f m_gradient = Eigen::Vector2f::UnitX();
    Eigen::AlignedBox2d m_clearing{m_start};
};

} // namespace zoo
