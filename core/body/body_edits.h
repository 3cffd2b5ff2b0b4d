#pragma once

#include "core/body/body_text.h"
#include "core/body/placement.h"

namespace zoo {

/// A torso with nothing on it.
std::string blankBodyText();

/// As a person would type it.
double roundedToFigures(double value, int figures);

/// Where a new part begins, in the terms of a body's file.
struct Socket {
    std::vector<std::string> parents;
    int attach = 0;
    Eigen::Vector3d offset;
    Eigen::Vector3d outward;
    double height = 0;     ///< m, above the ground.
    bool mirrored = false; ///< Left-right.
};

/// The changes that the editor makes to one `[[part]]` of a valid body, and so to all of that part's copies.
/// Make one change, and take the text. It may not be a valid body's.
class PartEdit {
public:
    PartEdit(const Body& body, int plan);
    std::string text() const { return m_text.text(); }

    void rename(const std::string& name);
    void setSolid(const Solid& solid);
    /// Keeps its density, and carries along what is attached to its surface.
    void reshape(const Solid& solid, const Eigen::Vector3d& direction);
    void setMass(double mass);
    void setDirection(double heading, double elevation); ///< Degrees.
    void setAttachment(int along);                       ///< -1, 0 or 1.
    void setOffset(const Eigen::Vector3d& offset);
    void setJoint(const std::vector<JointAxis>& axes);
    void setMirrors(bool frontBack, bool leftRight);
    /// `kind` is "touch", "angle" or "tilt".
    void setSensor(const std::string& kind, bool wanted);
    void track();

    /// A jointed capsule that grows from it.
    void addLimb();
    /// A thigh and a shin that grow from it, with an angle and a touch sensor.
    void addLeg();
    /// For a place on any copy of any part.
    Socket socketAt(int part, const SurfacePoint& place) const;
    void addLimbAt(const Socket& socket);
    /// If the part is held off the ground already, the leg just reaches it.
    void addLegAt(const Socket& socket);
    /// With all that hangs from it. Not the root.
    void remove();

private:
    /// To a thousandth or so of a part's size.
    static Eigen::Vector3d roundedOn(const Solid& solid, const Eigen::Vector3d& offset);
    /// Its own, and its copies'.
    std::vector<std::string> namesOf(int plan) const;
    std::string unusedName(const std::string& stem) const;
    /// Passes each mention of a part through `change`, which may drop it.
    void changeMentions(const std::function<std::optional<std::string>(const std::string&)>& change);
    /// Copies are named for their places, so the tracked one may have another name once mirrors change.
    void keepTracking();
    // So that a new part is not hidden in an old one: the first direction, or place, where none grows from it
    // yet.
    std::string freeDirection() const;
    Socket freeFlank() const;
    const Part& firstCopy() const;
    bool hangsFromHere(const Part& part) const;
    std::string growthFromHere(double slenderness, double stretch = 1) const;
    double limbLength() const;
    void addSensor(const std::string& kind, const std::string& part);

    const Body& m_body;
    int m_plan;
    std::vector<PartPlan> m_plans;
    BodyText m_text;
};

} // namespace zoo
