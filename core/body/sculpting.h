#pragma once

#include "core/body/body_edits.h"

namespace zoo {

/// The edits that the mouse makes. Each is asked for on one copy of a part, in the rest pose's coordinates,
/// and gives the new text, which may not be a valid body's.
class Sculptor {
public:
    Sculptor(const Body& body, int part);

    /// Whether a leg belongs there, and not a single segment: on the flank or the belly of a trunk.
    bool suitsLeg(const SurfacePoint& place) const;
    /// A leg or a segment. If `mirrored`, it grows at every mirror image of the place too.
    std::string grow(const SurfacePoint& place, bool leg, bool mirrored) const;
    /// One more leg on the trunk that holds the part: the opposite of one that lacks it, or else a new one.
    /// `thigh` becomes the number of its upper `[[part]]`.
    std::string addNextLeg(int& thigh) const;

    /// Aims and lengthens it. The root only lengthens. A foot that comes near the ground lands on it.
    std::string moveTip(Eigen::Vector3d tip) const;
    /// Moves its joint to a place on its parent.
    std::string moveBase(const SurfacePoint& place) const;
    /// By `gain` m all round, or for a box on the faces towards and away from `normal`.
    std::string thicken(const Eigen::Vector3d& normal, double gain) const;
    /// `axis` is 0 or 1. The joint's other axis turns with it. It snaps to the usual directions.
    std::string turnAxis(int axis, const Eigen::Vector3d& direction) const;
    std::string setStop(int axis, bool high, double angle) const; ///< rad

private:
    const Part& part() const { return m_body.parts[m_part]; }
    const PartPlan& plan() const { return m_plans[part().plan]; }
    std::vector<std::string> mirrorImages() const;
    SurfacePoint centred(const SurfacePoint& place, int part) const;
    /// At the same density.
    std::string reshape(const Solid& solid, const Eigen::Vector3d& direction) const;

    const Body& m_body;
    int m_part;
    std::vector<PartPlan> m_plans;
    Placement m_placement;
};

/// The axes that most joints have: left, up, forward, and square to the limb's upright plane.
std::array<Eigen::Vector3d, 4> usualAxes(const PartPlan& plan);

} // namespace zoo
