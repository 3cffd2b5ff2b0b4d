#include "core/dissect/audit.h"

#include "core/dissect/typical.h"
#include "core/physics/engines.h"

#include <fmt/format.h>

namespace zoo {
namespace {

constexpr double kSoundShare = 0.8;     // Of its motion, that a sound gait keeps.
constexpr double kCollapsedShare = 0.5; // Under this, it was luck or an exploit.
constexpr double kMostMishaps = 0.25;   // Of the starts.
constexpr double kLeastTravel = 0.1;    // In body lengths. Less than this is settling, not a gait.

/// m. Half the thickness of the thinnest part: a part that sinks or parts by this much is visibly wrong.
double toleratedError(const Body& body)
{
    double least = std::numeric_limits<double>::infinity();
    for (const Part& part : body.parts)
        least = std::min(least,
                         part.solid.shape == Shape::Box ? part.solid.size.minCoeff() / 2 : part.solid.radius);
    return std::max(least, 0.02 * body.bounds().diagonal().norm()); // One whisker does not set the scale.
}

/// `cutShort` is the number of starts that a fall or tangle ended, under the run's own physics.
std::pair<Verdict, std::string> judgeAudit(const Audit& found, const Experiment& experiment, int cutShort)
{
    const Body& body = *experiment.body;
    const Settings& settings = experiment.settings;
    const double nudged = Spread::of(found.nudged).median;
    const double finer = Spread::of(found.finer).median;
    // Only an untested champion of a search with one start has that one trial as its score.
    const bool oneStart = settings.testTrials == 0 && !experiment.task().hasRandomTrials(settings);
    const double claimed = oneStart ? std::max(found.shown, nudged) : nudged;
    const double least = kLeastTravel * body.bounds().diagonal().norm();
    const double tolerated = toleratedError(body);
    const auto say = [&](double score) { return found.scale.describe(score); };

    if (found.shown == kDivergedScore || nudged == kDivergedScore)
        return {Verdict::Exploit, "Its trial blows the simulation up."};
    // How far a creature gets before it falls is chance, which finer physics draws afresh.
    const bool steady = cutShort <= kMostMishaps * found.nudged.size();
    if (steady && nudged >= least && finer < kCollapsedShare * nudged)
        return {Verdict::Exploit,
                fmt::format("It exploits the simulator: with finer physics its median drops from {} to {}.",
                            say(nudged), say(finer))};
    if (claimed >= least && (found.penetration > tolerated || found.jointDrift > tolerated))
        return {Verdict::Exploit,
                fmt::format("It exploits the simulator: it sinks {:.1f} cm into the ground and its joints "
                            "open by {:.1f} cm, where {:.1f} cm is the most that passes for solid.",
                            100 * found.penetration, 100 * found.jointDrift, 100 * tolerated)};
    if (found.falls + found.tangles > kMostMishaps * found.nudged.size())
        return found.falls >= found.tangles
                   ? std::pair(Verdict::Fell, fmt::format("It falls, from {} of {} new starts.", found.falls,
                                                          found.nudged.size()))
                   : std::pair(Verdict::Tangled,
                               fmt::format("Its limbs pass through each other, from {} of {} new starts.",
                                           found.tangles, found.nudged.size()));
    if (claimed < least)
        return {Verdict::Stationary,
                fmt::format("It manages only {}, so there is no gait to audit yet.", say(claimed))};
    if (nudged < kCollapsedShare * claimed)
        return {
            Verdict::Lucky,
            fmt::format("It was lucky: it manages {} from its own start, but a median of {} from new ones.",
                        say(claimed), say(nudged))};
    const std::string kept = fmt::format("from new starts with finer physics it keeps {:.0f}% of its {}",
                                         std::floor(100 * finer / claimed), say(claimed));
    if (finer < kSoundShare * claimed)
        return {Verdict::Fragile, fmt::format("The gait is fragile: {}, where a sound one keeps {:.0f}%.",
                                              kept, 100 * kSoundShare)};
    return {Verdict::Sound, fmt::format("The gait is sound: {}.", kept)};
}

} // namespace

Audit audit(const Experiment& experiment, const Genome& genome, int threads, const Progress& progress,
            int starts)
{
    Experiment motion = experiment;
    Audit found{.scale = experiment.task().scoreMotion(motion)};
    Recording scored(motion, genome, {.start = experiment.standardStart()});
    scored.record(progress.stop);
    progress.reached(0);
    found.shown = scored.outcome()->fitness;
    for (int frame = 0; frame < scored.frameCount(); ++frame) {
        found.penetration = std::max(found.penetration, scored.penetration(frame));
        found.jointDrift = std::max(found.jointDrift, scored.jointDrift(frame));
    }

    std::vector<Trial> trials;
    for (int seed = 1; seed <= starts; ++seed)
        trials.push_back({genome, experiment.freshStart(seed)});
    int cutShort = 0;
    const auto scoreAll = [&](int fineness, const Progress& part) {
        WorldSettings world = motion.world();
        world.substeps *= fineness;
        world.watchesTangles = true;
        Evaluator stepper(
            motion, [&] { return makePhysics(engineNames().front(), motion.body, world); }, threads);
        const std::vector<Outcome> outcomes = stepper.evaluate(trials, motion.settings.replaySteps(), part);
        const auto falls = static_cast<int>(std::ranges::count(outcomes, kFell, &Outcome::mishap));
        const auto tangles = static_cast<int>(std::ranges::count(outcomes, kTangled, &Outcome::mishap));
        if (falls + tangles > found.falls + found.tangles)
            std::tie(found.falls, found.tangles) = std::pair(falls, tangles);
        if (fineness == 1)
            cutShort = static_cast<int>(std::ranges::count(outcomes, kFell, &Outcome::ending) +
                                        std::ranges::count(outcomes, kTangled, &Outcome::ending));
        std::vector<double> scores(outcomes.size());
        std::ranges::transform(outcomes, scores.begin(), &Outcome::fitness);
        return scores;
    };
    constexpr double kFirstShare = 1.0 / (1 + Audit::kSubsteps);
    found.nudged = scoreAll(1, progress.part(0, kFirstShare));
    found.finer = scoreAll(Audit::kSubsteps, progress.part(kFirstShare, 1));
    std::tie(found.verdict, found.explanation) = judgeAudit(found, experiment, cutShort);
    return found;
}

std::string describeErrors(const Audit& audit)
{
    return fmt::format("Deepest penetration {:.1f} cm; widest joint drift {:.1f} cm.",
                       100 * audit.penetration, 100 * audit.jointDrift);
}

std::string verdictName(Verdict verdict)
{
    return std::array{
        "sound", "lucky", "exploit", "stationary", "fragile", "fell", "tangled"}[static_cast<int>(verdict)];
}

} // namespace zoo
