#pragma once

#include "core/support/progress.h"
#include "core/trial/experiment.h"

namespace zoo {

enum class Verdict { Sound, Lucky, Exploit, Stationary, Fragile, Fell, Tangled };

/// Whether a champion's motion is a gait, or belongs to one start or to the simulator's errors.
struct Audit {
    static constexpr int kStarts = 32;
    static constexpr int kSubsteps = 4; ///< Times the run's own.

    ScoreScale scale;           ///< Of the motion, whatever formula evolved it.
    double shown = 0;           ///< In the trial that is shown, in ODE.
    std::vector<double> nudged; ///< From fresh starts with seeds from 1, in the batch stepper.
    std::vector<double> finer;  ///< From the same starts, with finer physics.
    int falls = 0;              ///< Of those starts, under the physics that has more mishaps.
    int tangles = 0;
    double penetration = 0; ///< m. The deepest in the trial that is shown.
    double jointDrift = 0;  ///< m. The widest.
    Verdict verdict = Verdict::Sound;
    std::string explanation; ///< One or two plain sentences.
};

Audit audit(const Experiment& experiment, const Genome& genome, int threads, const Progress& progress = {},
            int starts = Audit::kStarts);

/// The penetration and the joint drift, as a sentence.
std::string describeErrors(const Audit& audit);

/// In lower case: "sound".
std::string verdictName(Verdict verdict);

} // namespace zoo
