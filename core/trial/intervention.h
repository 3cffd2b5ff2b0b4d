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

/// One of the brain's inner neurons is held at 0.
struct Lesion {
    int neuron = 0; ///< As the wiring numbers them.

    bool operator==(const Lesion&) const = default;
};

/// Something that is done to a creature during a trial, in either engine, in search as in a replay.
struct Intervention {
    using What = std::variant<Cut, Shove, Jam, Slacken, Lesion, Lose>;

    What what;
    int fromStep = 0;

    /// Each is null for another kind.
    const Cut* cut() const { return std::get_if<Cut>(&what); }
    const Shove* shove() const { return std::get_if<Shove>(&what); }
    const Jam* jam() const { return std::get_if<Jam>(&what); }
    const Slacken* slacken() const { return std::get_if<Slacken>(&what); }
    const Lesion* lesion() const { return std::get_if<Lesion>(&what); }
    const Lose* lose() const { return std::get_if<Lose>(&what); }
    /// What the physics must be told of it, if it injures the body.
    std::optional<BodyInjury> ofBody() const;
    /// damage.h reads and words these.
    bool isInjury() const { return !cut() && !shove(); }
    bool operator==(const Intervention&) const = default;
};
using Interventions = std::vector<Intervention>;

/// The first step from which something is done, such as `Jam{3}`, if it is.
std::optional<int> stepOf(const Interventions& interventions, const Intervention::What& what);
/// The step from which a sensor is cut, if it is.
std::optional<int> stepOfCut(const Interventions& interventions, int sensor);

/// Takes "T1@2.5" apart into a name and seconds, which are 0 if none are given. Throws an InputError that
/// begins with `where` and shows the example.
std::pair<std::string, double> splitTime(const std::string& entry, std::string_view example,
                                         const std::string& where);
/// "@2.5", or nothing for the first step.
std::string spellTime(int step, const Settings& settings);

/// Reads "T1,A2", "all", "none", or timed cuts such as "T1@2.5", in seconds.
Interventions parseCuts(std::string_view text, const Experiment& experiment, const std::string& where);
/// Reads "TIME,X,Y,Z", on the centre of the tracked part's link, or that and ",LINK,X,Y,Z" for another point.
Intervention parseShove(std::string_view text, const Experiment& experiment, const std::string& where);

/// The cuts among them, in the form that `parseCuts` reads.
std::string describeCuts(const Interventions& interventions, const Experiment& experiment);
/// For captions: "T1,A2 cut, M1 jammed, disturbed by a shove", or nothing if there are none.
std::string describeInterventions(const Interventions& interventions, const Experiment& experiment);

} // namespace zoo
