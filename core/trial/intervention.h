#pragma once

#include "core/trial/experiment.h"

namespace zoo {

/// A sensor feeds the brain 0.
struct Cut {
    int sensor = 0;

    bool operator==(const Cut&) const = default;
};

/// A push from outside.
struct Shove {
    static constexpr double kDuration = 0.2; ///< s. In one step it would tear a light limb off.

    int link = 0;
    Eigen::Vector3d point;   ///< In the link's frame.
    Eigen::Vector3d impulse; ///< N·s, in world axes.

    bool operator==(const Shove&) const = default;
};

/// Something that is done to a creature during a trial, in either engine, in search as in a replay.
struct Intervention {
    std::variant<Cut, Shove> what;
    int fromStep = 0;

    /// Each is null for another kind.
    const Cut* cut() const { return std::get_if<Cut>(&what); }
    const Shove* shove() const { return std::get_if<Shove>(&what); }
    bool operator==(const Intervention&) const = default;
};
using Interventions = std::vector<Intervention>;

/// The step from which a sensor is cut, if it is.
std::optional<int> stepOfCut(const Interventions& interventions, int sensor);

/// Reads "T1,A2", "all", "none", or timed cuts such as "T1@2.5", in seconds.
Interventions parseCuts(std::string_view text, const Experiment& experiment, const std::string& where);
/// Reads "TIME,X,Y,Z", on the centre of the tracked part's link, or that and ",LINK,X,Y,Z" for another point.
Intervention parseShove(std::string_view text, const Experiment& experiment, const std::string& where);

/// The cuts among them, in the form that `parseCuts` reads.
std::string describeCuts(const Interventions& interventions, const Experiment& experiment);
/// For captions: "T1,A2 cut, disturbed by a shove", or nothing if there are none.
std::string describeInterventions(const Interventions& interventions, const Experiment& experiment);

} // namespace zoo
