#include "core/dissect/audit.h"

#include "core/analysis/statistics.h"
#include "core/physics/ode/ode_world.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"

#include <fmt/format.h>

namespace zoo {
namespace {

constexpr double kLeastKept = 0.5; // The share of a score that must survive a nudge, and then finer physics.
constexpr double kLeastTravel = 0.1; // In body lengths. Less than this is settling, not a gait.

/// m. Half the thickness of the thinnest part: a part that sinks or parts by this much is visibly wrong.
double toleratedError(const Body& body)
{
    double least = std::numeric_limits<double>::infinity();
    for (const Part& part : body.parts)
        least = std::min(least,
                         part.solid.shape == Shape::Box ? part.solid.size.minCoeff() / 2 : part.solid.radius);
    return std::max(least, 0.02 * body.bounds().diagonal().norm()); // One whisker does not set the scale.
}

std::pair<Verdict, std::string> judgeAudit(const Audit& found, const Experiment& experiment)
{
    const Body& body = *experiment.body;
    const Settings& settings = experiment.settings;
    const double nudged = quantile(found.nudged, 0.5);
    const double finer = quantile(found.finer, 0.5);
    const double least = kLeastTravel * body.bounds().diagonal().norm();
    const double tolerated = toleratedError(body);

    if (found.fitness == kDivergedScore)
        return {Verdict::Exploit, "Its trial blows the simulation up."};
    if (found.fitness < least)
        return {Verdict::Stationary, fmt::format("It scores only {}, so there is no gait to audit yet.",
                                                 settings.describeScore(found.fitness))};
    if (nudged >= least && finer < kLeastKept * nudged)
        return {
            Verdict::Exploit,
            fmt::format("It exploits the simulator: with finer physics its median score falls from {} to {}.",
                        settings.describeScore(nudged), settings.describeScore(finer))};
    if (found.penetration > tolerated || found.jointDrift > tolerated)
        return {Verdict::Exploit,
                fmt::format("It exploits the simulator: it sinks {:.1f} cm into the ground and its joints "
                            "open by {:.1f} cm, where {:.1f} cm is the most that passes for solid.",
                            100 * found.penetration, 100 * found.jointDrift, 100 * tolerated)};
    if (nudged < kLeastKept * found.fitness)
        return {
            Verdict::Lucky,
            fmt::format("It was lucky: it scores {} from its own start, but a median of {} from nudged ones.",
                        settings.describeScore(found.fitness), settings.describeScore(nudged))};
    return {Verdict::Sound, fmt::format("The gait is sound: it keeps {:.0f}% of its score from nudged "
                                        "starts, and {:.0f}% with finer physics too.",
                                        100 * nudged / found.fitness, 100 * finer / found.fitness)};
}

} // namespace

Audit audit(const Experiment& experiment, const Genome& genome, int threads, const Progress& progress,
            int starts)
{
    Audit found;
    Recording scored(experiment, genome, {.start = experiment.standardStart()});
    scored.record(progress.stop);
    progress.reached(0);
    found.fitness = scored.outcome()->fitness;
    for (int frame = 0; frame < scored.frameCount(); ++frame) {
        found.penetration = std::max(found.penetration, scored.penetration(frame));
        found.jointDrift = std::max(found.jointDrift, scored.jointDrift(frame));
    }

    std::vector<Trial> trials;
    for (int seed = 1; seed <= starts; ++seed)
        trials.push_back({genome, nudged(experiment.standardStart(), seed)});
    const auto scoreAll = [&](int substeps, int workBefore) {
        const auto makeWorld = [&] {
            WorldSettings world = experiment.world();
            world.substeps *= substeps;
            return std::make_unique<OdeWorld>(experiment.body, world);
        };
        const auto report = [&](double share) {
            progress.reached((workBefore + share * substeps) / (1 + Audit::kSubsteps));
        };
        Evaluator ode(experiment, makeWorld, threads);
        return ode.score(trials, experiment.settings.replaySteps(), {progress.stop, report});
    };
    found.nudged = scoreAll(1, 0);
    found.finer = scoreAll(Audit::kSubsteps, 1);
    std::tie(found.verdict, found.explanation) = judgeAudit(found, experiment);
    return found;
}

std::string describeErrors(const Audit& audit)
{
    return fmt::format("Deepest penetration {:.1f} cm; widest joint drift {:.1f} cm.",
                       100 * audit.penetration, 100 * audit.jointDrift);
}

std::string verdictName(Verdict verdict)
{
    return std::array{"sound", "lucky", "exploit", "stationary"}[static_cast<int>(verdict)];
}

} // namespace zoo
