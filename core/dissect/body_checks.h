#pragma once

#include "core/trial/recording.h"

namespace zoo {

/// A trial that shows something of a body, with no brain.
struct BodyCheck {
    enum class Kind {
        Pose,  ///< At rest, in mid air.
        Drop,  ///< It falls a tenth of its height, and holds its pose.
        Sweep, ///< In mid air, each motor in turn goes to both its stops.
    };

    Experiment experiment;
    Scenario scenario;

    /// With the experiment's physics.
    BodyCheck(Experiment usual, Kind kind);
    Genome genome() const { return Genome(experiment.geneCount()); }
};

/// What no real creature could have, though it can be simulated: a sentence for each kind of fault.
std::vector<std::string> findBodyFaults(const Body& body);

/// A sentence on how a finished drop ended.
std::string describeDrop(const Recording& drop);

} // namespace zoo
