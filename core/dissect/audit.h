#pragma once

#include "core/support/progress.h"
#include "core/trial/experiment.h"

namespace zoo {

enum class Verdict { Sound, Lucky, Exploit, Stationary };

/// Whether a champion's score belongs to its gait, to its one start, or to the simulator's errors.
struct Audit {
    static constexpr int kStarts = 20;
    static constexpr int kSubsteps = 4;

    double fitness = 0;         ///< In the trial that evolution scored.
    std::vector<double> nudged; ///< From starts nudged with seeds from 1.
    std::vector<double> finer;  ///< From the same starts, with kSubsteps substeps.
    double penetration = 0;     ///< m. The deepest in the scored trial.
    double jointDrift = 0;      ///< m. The widest.
    Verdict verdict = Verdict::Sound;
    std::string explanation; ///< One or two plain sentences.
};

Audit audit(const Experiment& experiment, const Genome& genome, int threads, const Progress& progress = {},
            int starts = Audit::kStarts);

/// The penetration and the joint drift, as a sentence.
std::string describeErrors(const Audit& audit);

/// "sound", "lucky", "exploit" or "stationary".
std::string verdictName(Verdict verdict);

} // namespace zoo
